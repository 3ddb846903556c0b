'{fps:.2g} fps, {p95_ms:.0f} ms': '{fps:.2g} qps, {p95_ms:.0f} ms'
passes: passa
Every export is within the limit that the export command sets.: Todas as exportações ficam dentro
  do limite que o comando export impõe.
fails on {missed}: falha em {missed}
'The export command would refuse: {refused}.': 'O comando export recusaria: {refused}.'
Time for a frame, by model: Tempo por quadro, por modelo
Median milliseconds for a frame: Mediana de milissegundos por quadro
model: modelo
history: histórico
M parameters: M de parâmetros
median ms: mediana, ms
MB held: MB ocupados
times slower: vezes mais lento
frames lost: quadros perdidos
latency budget, ms: limite de latência, ms
memory budget, MB: limite de memória, MB
profile: perfil
weights: pesos
agreement: concordância
30 frames a second: 30 quadros por segundo
cached: em cache
carried: mantido
recomputed: recalculado
rate: taxa
latency: latência
memory: memória
bundled: incluído
generated: gerado
published: publicado
Cost and deployment: Custo e implantação
What each model costs, whether it would keep up with a camera, and what a lower precision loses.: Quanto
  custa cada modelo, se ele acompanharia uma câmera e o que se perde com uma precisão menor.
Time for a frame: Tempo por quadro
? Each model has its published input size and runs on one processor thread. The time runs from a decoded
  1280×720 frame to its lanes. A cached history keeps the features of earlier frames, a recomputed
  one encodes those frames again, and a carried one keeps a single state. With few frames, the 99th
  percentile is about the slowest frame.
: Cada modelo usa o tamanho de entrada publicado e roda em uma thread do processador. O tempo vai
  de um quadro de 1280×720 já decodificado até as suas linhas. Um histórico em cache guarda as características
  dos quadros anteriores, um recalculado codifica esses quadros de novo, e um mantido guarda um único
  estado. Com poucos quadros, o percentil 99 é praticamente o quadro mais lento.
Real time, simulated: Tempo real, simulado
? This is the ELAS study's simulation, fed with the times above. A camera gives 900 frames at 30 a
  second, and one worker always takes the newest. A model passes if it handles 98% of them and keeps
  its memory and 95th-percentile latency within the budgets.
: Esta é a simulação do estudo do ELAS, alimentada com os tempos acima. Uma câmera entrega 900 quadros,
  a 30 por segundo, e um único processo pega sempre o mais recente. Um modelo passa se tratar 98%
  deles e mantiver a memória e o percentil 95 da latência dentro dos limites.
? '**No Jetson was used.** The profiles are that study''s assumptions, and it applied them to a GPU''s
  times. Here they slow down one processor thread, so they understate what a board''s GPU would do.'
: '**Nenhuma Jetson foi usada.** Os perfis são suposições daquele estudo, que as aplicou aos tempos
  de uma GPU. Aqui eles desaceleram uma thread do processador, e por isso subestimam o que a GPU de
  uma placa faria.'
Export precision: Precisão da exportação
? Trained weights are exported, and streamed beside PyTorch over generated validation drives. Agreement
  is the F1 of the export's lanes against PyTorch's. The shift is the largest of any point on a line
  that both find, in pixels of the network's input. ONNX Runtime widens most FP16 layers on a processor,
  and TensorRT is untried.
: Pesos treinados são exportados e executados ao lado do PyTorch em percursos de validação gerados.
  A concordância é o F1 das linhas da exportação contra as do PyTorch. O desvio é o maior entre os
  pontos das linhas que ambos detectam, em pixels da entrada da rede. Em um processador, o ONNX Runtime
  converte a maioria das camadas FP16 para FP32, e o TensorRT não foi testado.
largest shift, px: maior desvio, px
? Published runs keep no weights, so the headline's arms here come from a run of their own. To measure
  all this again, run the headline study and then `python scripts/measure.py deployment`.
: As execuções publicadas não guardam os pesos; por isso, os braços do estudo headline vêm aqui de
  uma execução própria. Para medir tudo de novo, execute o estudo headline e depois `python scripts/measure.py
  deployment`.
