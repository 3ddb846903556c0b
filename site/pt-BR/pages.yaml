# The messages of lane_temporal/report and of the templates in site/.
'Study {name}, size {size}, on {data}: {arms} and {seeds}. Runs: {progress}.': 'Estudo {name}, tamanho
  {size}, em {data}: {arms} e {seeds}. Situação das execuções: {progress}.'
Every run finished.: Todas as execuções foram concluídas.
hardware: hardware
time: tempo
versions: versões
arm: braço
comparison: comparação
'{comparisons}; significance takes at least {seeds}.': '{comparisons}; a significância exige pelo menos
  {seeds}.'
'Episodes: on the left, F1 while the damage lasts; on the right, the recovery.': 'Episódios: à esquerda,
  o F1 enquanto dura a degradação; à direita, a recuperação.'
group: grupo
frames: quadros
These runs need attention. Only finished ones count above.: Estas execuções precisam de atenção. Só as
  concluídas entram nos resultados acima.
arms: braços
borrowed weights: pesos emprestados
? Each mean on this page is over all of an arm's seeds, and some arms have more. The comparisons use only
  the seeds that both sides have.
: Cada média nesta página abrange todas as sementes de um braço, e alguns braços têm mais sementes. As
  comparações usam apenas as sementes que os dois lados têm.
'{minutes:,.1f} minutes, summed over runs': '{minutes:,.1f} minutos, somando todas as execuções'
No comparison was declared, so this page describes and does not test.: Nenhuma comparação foi declarada;
  por isso, esta página descreve, mas não testa.
difference: diferença
95% interval: intervalo de 95%
seeds ahead: sementes à frente
Holm p: p de Holm
verdict: veredito
trials completed: tentativas concluídas
best validation F1: melhor F1 de validação
chosen: valores escolhidos
input: entrada
parameters: parâmetros
GMAC for a frame: GMAC por quadro
seed {seed}: semente {seed}
The other variants: As demais variantes
'Left out, as an early stage of training: {stages}.': 'Fora dos resultados, por ser uma etapa inicial
  do treino: {stages}.'
comparisons: comparações
'Family {family}:': 'Família {family}:'
'{shown} of {arms} arms are drawn, those in declared comparisons first.': O gráfico mostra {shown} dos
  {arms} braços, com prioridade para os das comparações declaradas.
'Chosen by validation loss, which the runs'' pages plot: {arms}.': 'Escolhidos pela perda de validação,
  cuja curva está na página de cada execução: {arms}.'
The figures: Os números
For: Para
None was declared.: Nenhuma foi declarada.
In words: Em palavras
This data has neither tags nor obstacle masks.: Estes dados não têm etiquetas nem máscaras de obstáculos.
'Recipes were tuned on validation data:': 'As receitas de treino foram ajustadas nos dados de validação:'
state: situação
reason: motivo
What each model is, what it costs, and where it was measured.: O que é cada modelo, quanto custa e onde
  foi medido.
Model cards: Fichas dos modelos
Overview: Visão geral
Taken to mean that {what} is {limits}.: 'Critério: {what} deve ser {limits}.'
What the two papers claim, their figures beside ours, and what held.: O que os dois trabalhos afirmam,
  os números deles ao lado dos nossos e o que se confirmou.
The mean agrees with the claim.: A média concorda com a afirmação.
The mean goes against the claim.: A média contraria a afirmação.
'{ours} against {theirs}': '{ours} contra {theirs}'
counted at the published size: contagem no tamanho publicado
million parameters: milhões de parâmetros
million parameters of the memory: milhões de parâmetros na memória
milliseconds for a frame: milissegundos por quadro
The papers' claims: As afirmações dos artigos
The gain is under half of the quoted one.: O ganho é inferior à metade do citado.
'{arm} scores low on clean frames.': '{arm} tem F1 baixo em quadros limpos.'
Neither side has learned the task.: Nenhum dos lados aprendeu a tarefa.
the ratio: a razão
Its study did not declare this comparison.: O estudo não declarou esta comparação.
'Underpowered: it takes {needed} seeds.': 'Poder insuficiente: são necessárias {needed} sementes.'
at least {x:g}: no mínimo {x:g}
at most {x:g}: no máximo {x:g}
and: e
the state error through an occlusion: o erro de estado ao longo de uma oclusão
stays under it too: também fica abaixo dele
For {name}, the linearised error is at most {share:.1%} of the bound, and the nonlinear one {verdict}.: Em
  {name}, o erro linearizado chega no máximo a {share:.1%} do limite, e o não linear {verdict}.
'{size} ({ours:.2g} against {theirs:.2g})': '{size} ({ours:.2g} contra {theirs:.2g})'
? This is one drive, one seed and {cells}, under an occluder for {frames}. It describes the state, and
  not the lanes that are found. The constants are medians over the cells.
: Trata-se de um percurso, uma semente e {cells}, sob oclusão durante {frames}. Isso descreve o estado,
  e não as linhas detectadas. As constantes são medianas entre as células.
quantity: grandeza
exceeds it in {n:,} of {total:,} cell-frames: o ultrapassa em {n:,} de {total:,} pares célula-quadro
about the same: praticamente igual
Under the occluder, the nonlinear error of {name} is {nonlinear}, and its streaming error is {streaming}.: Sob
  oclusão, o erro não linear de {name} é {nonlinear}, e o erro em fluxo é {streaming}.
The trained weights of {run}, on test drives {where}.: Os pesos treinados de {run}, em percursos de teste,
  {where}.
error ÷ clean state: erro ÷ estado limpo
smaller: menor
larger: maior
The linearised error is within the bound in every cell and frame.: O erro linearizado respeita o limite
  em todas as células e em todos os quadros.
cell: célula
cells: células
frame: quadro
Once it has gone, the streaming error is {after}.: Passada a oclusão, o erro em fluxo é {after}.
'Against {other}:': 'Em relação a {other}:'
'{arm} is left out: it has no weights of this seed and geometry.': '{arm} ficou de fora: não tem pesos
  com esta semente e esta geometria.'
No test drive has a labelled frame inside an episode.: Nenhum percurso de teste tem um quadro rotulado
  dentro de um episódio.
occluder: oclusor
seconds into the episode: segundos desde o início
seconds since its end: segundos desde o fim
validation F1 by epoch: F1 de validação por época
epoch: época
validation F1: F1 de validação
F1 during and after episodes: F1 durante e após os episódios
parameters in {candidate}: de parâmetros em {candidate}
Results: Resultados
The road is mostly in view: A pista fica quase sempre visível
The lanes must not shake: As linhas não podem tremer
The pictures are unrelated stills: As imagens são fotos avulsas
Computation is scarce: Há pouco poder de processamento
'{what}, against {baseline}': '{what}, em relação a {baseline}'
'{baseline} has {size}': '{baseline} tem {size}'
The lanes must hold {where}: É preciso manter as linhas {where}
lower is better: menor é melhor
? The effect gathers on the lanes, but an untrained token's does so about as much or more, so its shape
  is no evidence of a learned prior.
: O efeito se concentra nas linhas, mas o de um token não treinado se concentra quase tanto ou mais; portanto,
  sua forma não é evidência de um conhecimento prévio aprendido.
? Over the first frames of {drives}, a map's contrast is its mean on the true lines over its mean elsewhere
  in their rows; 1 is no preference.
: Nos primeiros quadros de {drives}, o contraste de um mapa é a sua média sobre as linhas de referência
  dividida pela média no restante das mesmas fileiras; 1 indica que não há preferência.
Drive {name}, frame {number}, {time:.1f} s into the episode.: Percurso {name}, quadro {number}, {time:.1f}
  s após o início do episódio.
The occluder hides no line.: O oclusor não esconde nenhuma linha.
the token's length: a norma do token
its effect: o efeito do token
an untrained token's effect: o efeito de um token não treinado
'The token''s effect does not gather on the lanes: its contrast is not 1.1 or more.': 'O efeito do token
  não se concentra nas linhas: o contraste não chega a 1,1.'
The effect gathers on the lanes, by at least a tenth more than an untrained token's.: O efeito se concentra
  nas linhas e supera em pelo menos um décimo o de um token não treinado.
contrast of: contraste
true lanes: linhas de referência
obstacle mask M: máscara de obstáculos M
features F: características F
refined F: F refinado
probability P: probabilidade P
refined P: P refinado
lanes found: linhas detectadas
hidden, on a line: ocultas, sobre uma linha
hidden, off the lines: ocultas, fora das linhas
in view, on a line: visíveis, sobre uma linha
in view, off the lines: visíveis, fora das linhas
count: quantidade
mean M: M médio
mean P: P médio
mean refined P: P refinado médio
? The occluder hides {share:.0%} of the lines' cells. Of those, {before:.0%} have a probability above
  0.5 before the refinement, and {after:.0%} after it.
: O oclusor esconde {share:.0%} das células das linhas. Dessas, {before:.0%} têm probabilidade acima de
  0,5 antes do refinamento, e {after:.0%} depois dele.
median: mediana
least: mínimo
greatest: máximo
drive: percurso
drives: percursos
This model has no start token.: Este modelo não tem token inicial.
'{cut} more rows are in metrics.json.': Há mais {cut} linhas em metrics.json.
'{kind}-episode': '{kind} (episódio)'
'{kind}-always': '{kind} (sempre)'
on clean frames: em quadros limpos
on the frames of the group {name}: nos quadros do grupo {name}
with {damage} in the current frame: com {damage} no quadro atual
filtered by a Kalman tracker: filtrado por um rastreador de Kalman
filtered by a Kalman tracker that weighs confidence: filtrado por um rastreador de Kalman ponderado pela
  confiança
tested with the current frame in place of its history: testado com o quadro atual no lugar do histórico
encoding its whole window anew for each frame: recodificando a janela inteira a cada quadro
tested with a window of a few frames: testado com uma janela de poucos quadros
tested with one state for the whole drive: testado com um único estado para todo o percurso
tested with its gates switched off: testado com as portas desligadas
tested with its obstacle mask dilated: testado com a máscara de obstáculos dilatada
tested with part of its obstacle mask erased: testado com parte da máscara de obstáculos apagada
tested with its memory perturbed: testado com a memória perturbada
trained as long, without the memory: com o mesmo tempo de treino, mas sem a memória
with the same layers, but shown only the current frame: com as mesmas camadas, mas vendo só o quadro atual
one frame at a time: um quadro por vez
a memory without gates: memória sem portas
with a memory: com memória
generated drives: percursos gerados
occlusion: oclusão
blur: desfoque
darkness: escurecimento
noise: ruído
shadow: sombra
glare: ofuscamento
occlusion by vehicles: oclusão por veículos
one-sided occlusion: oclusão de um dos lados
during episodes of {damage}: durante episódios de {damage}
with {damage} in every frame: com {damage} em todos os quadros
The picture that the code above draws: A figura desenhada pelo código acima
scores seed by seed: resultados por semente
differences seed by seed: diferenças por semente
difference in {metric}: diferença em {metric}
F1 by arm and condition: F1 por braço e condição
F1 against cost: F1 em função do custo
other arms: outros braços
The quoted rows are from {theirs}, and ours from {ours} at the {size} size.: Os valores citados vêm de
  {theirs}; os nossos, de {ours}, no tamanho {size}.
? Quoted rows are their authors' own figures, and were not measured here. Ours are in bold, under the
  row that they answer to. Lower is better where an arrow points down.
: Os valores citados são dos próprios autores e não foram medidos aqui. Os nossos aparecem em negrito,
  logo abaixo do valor correspondente. A seta para baixo indica que menor é melhor.
Quoted from {source}.: 'Fonte: {source}.'
Not comparable.: Não são comparáveis.
figures: origem
They compare only if our data is the whole of that benchmark.: Só são comparáveis se os nossos dados forem
  esse benchmark completo.
quoted: citado
'{a} minus {b}': '{a} menos {b}'
method: método
ours: nosso
Beside the paper: Ao lado do artigo
The data set {name}, in the {layout} layout.: Conjunto de dados {name}, no formato {layout}.
Scored by the {protocol} protocol; fingerprint {fingerprint}.: Avaliação pelo protocolo {protocol}; impressão
  digital {fingerprint}.
thread: thread
threads: threads
Generated drives. Scores on them say little about real roads.: Os percursos são gerados por computador.
  Resultados neles dizem pouco sobre estradas reais.
'Clean frames, by their drive''s tags:': 'Quadros limpos, pelas etiquetas do percurso:'
'Clean frames, by how much of a lane is hidden:': 'Quadros limpos, pela parcela oculta da linha:'
split: partição
'{low} to {high}': '{low} a {high}'
That is significant on this test set (Holm-adjusted p = {p_holm:.3g}).: O resultado é significativo neste
  conjunto de teste (p ajustado por Holm = {p_holm:.3g}).
Resampling the {drives:.0f} test drives gives {span}.: A reamostragem dos {drives:.0f} percursos de teste
  dá um intervalo de {span}.
The difference is {gap}, in a single seed.: A diferença é de {gap}, em uma única semente.
No seed has {what} for both {ours} and {theirs}, so nothing is concluded.: Nenhuma semente mediu {what}
  tanto para {ours} quanto para {theirs}; portanto, nada se conclui.
'{ours} is {side} {theirs} in {what}, but with {seeds} nothing is concluded.': '{ours} fica {side} {theirs}
  em {what}, mas com {seeds} nada se conclui.'
No difference is shown between {ours} and {theirs} in {what}.: Não se demonstrou diferença entre {ours}
  e {theirs} em {what}.
Significance would take {seeds_needed} seeds.: Para haver significância, seriam necessárias {seeds_needed}
  sementes.
That is not significant (Holm-adjusted p = {p_holm:.3g}), nor does it show equality.: O resultado não
  é significativo (p ajustado por Holm = {p_holm:.3g}), mas tampouco demonstra igualdade.
The mean difference is {gap}, with a 95% interval of {span}; {candidate} leads in {ahead} of {seeds} seeds.: A
  diferença média é de {gap}, com intervalo de 95% de {span}; {candidate} fica à frente em {ahead} de
  {seeds} sementes.
? 'F1 on clean frames is under {least:.1f} for {arms}, with a sign of overfitting: the last loss on validation
  data is over five times that in training.'
: 'O F1 em quadros limpos fica abaixo de {least:.1f} para {arms}, com um sinal de sobreajuste: a última
  perda na validação é mais de cinco vezes a do treino.'
? '{arm} has an F1 of only {f1:.3f} on clean frames. It has hardly learned the task, so a comparison with
  it says little about its design.'
: '{arm} tem F1 de apenas {f1:.3f} em quadros limpos. Como mal aprendeu a tarefa, a comparação com ele
  diz pouco sobre a sua arquitetura.'
ahead of: à frente de
It holds for most seeds, but the others pull the mean the opposite way.: Isso vale para a maioria das
  sementes, mas as demais puxam a média no sentido oposto.
behind: atrás de
level with: no mesmo nível de
'{ours} is better than {theirs} in {what}.': '{ours} é melhor que {theirs} em {what}.'
'{ours} is worse than {theirs} in {what}.': '{ours} é pior que {theirs} em {what}.'
So few drives make that too narrow.: Com tão poucos percursos, esse intervalo é estreito demais.
'{arm} is right.': '{arm} acerta.'
'{arm} is wrong.': '{arm} erra.'
'{a} and {b} are both right.': Tanto {a} quanto {b} acertam.
'{a} is right, and {b} is not.': '{a} acerta, e {b} erra.'
'{a} and {b} are both wrong.': Tanto {a} quanto {b} erram.
'{share:.0%} of the sample. This is frame {number} of {name}.': '{share:.0%} da amostra. Este é o quadro
  {number} de {name}.'
The test drives are too short for a video.: Os percursos de teste são curtos demais para um vídeo.
Code: Código
? A line that lasts for two frames flickers if it is found in just one of them, and is missing if it is
  found in neither. Arrows point to the better side.
: Uma linha presente em dois quadros seguidos cintila se é detectada em apenas um deles, e está ausente
  se não é detectada em nenhum. As setas apontam para o lado melhor.
? 'A control asks where a gain comes from. Each row is the control minus the arm that it checks. These
  changes are described, and not tested. The end of a name says what differs:'
: 'Um controle investiga de onde vem um ganho. Cada valor é o do controle menos o do braço que ele verifica.
  Essas variações são descritas, e não testadas. O final do nome indica o que muda:'
neither gets worse: nenhum dos dois piora
? Each control minus its own arm, with the same weights and frames. Where the arrow points down, a positive
  change is for the worse. These changes are described, and not tested.
: Cada controle menos o seu próprio braço, com os mesmos pesos e quadros. Onde a seta aponta para baixo,
  uma variação positiva é uma piora. Essas variações são descritas, e não testadas.
level: nível
the loss without gates is {ratio:.2g} times that with them: a perda sem as portas é {ratio:.2g} vezes
  a perda com elas
Stability: Estabilidade
only the gated arm gets worse: só o braço com portas piora
only the ungated arm gets worse: só o braço sem portas piora
from {a:.4f} to {b:.4f} for {arm}: de {a:.4f} para {b:.4f} em {arm}
Masks, gates and memory: Máscaras, portas e memória
'Measured {where}:': 'Medido {where}:'
control: controle
'A perturbed memory takes the missing rate {gated}, and {ungated}: {outcome}.': 'Perturbar a memória leva
  a taxa de ausência {gated}, e {ungated}: {outcome}.'
Controls: Controles
Parameters: Parâmetros
'size: {size}': 'tamanho: {size}'
'data: {data}': 'dados: {data}'
'test: {frames}': 'teste: {frames}'
Published studies: Estudos publicados
Your studies: Seus estudos
This page needs the trained weights; run the study again where they are.: Esta página precisa dos pesos
  treinados; execute o estudo de novo onde eles estiverem.
Inside the memory: Por dentro da memória
Other measurements: Outras medições
'input: {size}': 'entrada: {size}'
? Quoted figures are their authors' own. A verdict on generated drives says whether the effect appears
  there, at our size. It neither confirms nor refutes the paper's figure on its benchmark; the command
  under each claim tests that.
: Os números citados são dos próprios autores. Um veredito em percursos gerados diz se o efeito aparece
  neles, na nossa escala. Ele não confirma nem refuta o número do artigo no benchmark original; para isso
  serve o comando abaixo de cada afirmação.
The rule: A regra
? 'The comparison was declared in its study, and is significant in the claimed direction. If the claim
  is that a difference is small: with six seeds or more, the 95% interval lies within the stated bounds;
  that needs no declared comparison. If it is about cost or export: our figure lies within them, and a
  time by 5% or more.'
: 'A comparação foi declarada no estudo e é significativa no sentido afirmado. Se a afirmação é de que
  a diferença é pequena: com seis sementes ou mais, o intervalo de 95% fica dentro dos limites indicados;
  isso dispensa a comparação declarada. Se é sobre custo ou exportação: o nosso número fica dentro deles,
  e um tempo, com folga de 5% ou mais.'
? With enough seeds, it is significant in the other direction; or it is not significant, and the whole
  interval lies below half of the quoted gain; or the interval lies outside the bounds.
: Com sementes suficientes, o resultado é significativo no sentido oposto; ou não é significativo, e o
  intervalo inteiro fica abaixo da metade do ganho citado; ou o intervalo fica fora dos limites.
It was measured, and neither of those applies. Too few seeds always end here, however large the difference.: Foi
  medida, e nenhum dos casos acima se aplica. Com poucas sementes o veredito é sempre este, por maior
  que seja a diferença.
There are no such runs here, or a comparison that must be declared was not, or neither side learned the task.: Não
  há execuções correspondentes aqui, ou faltou declarar uma comparação que o exige, ou nenhum dos lados
  aprendeu a tarefa.
? A claim with several comparisons holds if all of them do, and fails if any does. Δ is the first side
  minus the second, with its 95% interval.
: Uma afirmação com várias comparações se confirma se todas se confirmam, e falha se alguma falha. Δ é
  o primeiro lado menos o segundo, com o intervalo de 95%.
? The authors later traced these figures to a bug in their lite models' head, whose rows read the wrong
  part of the image. Our lite models have the correction, so they need not agree. With it, one later seed
  of theirs gave 0.901 for lite and 0.934 for lite-warped on clean frames, and 0.864 for UFLD.
: Mais tarde, os autores atribuíram estes números a um bug na cabeça dos modelos lite, cujas fileiras
  liam a parte errada da imagem. Os nossos modelos lite já têm a correção e, por isso, podem divergir.
  Com ela, uma semente posterior dos autores deu 0,901 para o lite e 0,934 para o lite-warped em quadros
  limpos, e 0,864 para a UFLD.
Comparison: Comparação
Quoted: Citado
Ours: Nosso
Here: Aqui
The command: O comando
'First add this to the study''s comparisons:': 'Antes, acrescente isto às comparações do estudo:'
Sections: Seções
Search: Buscar
Nothing found: Nada encontrado
Language: Idioma
Pages: Páginas
Rendered by lane-temporal {version} and Quarto, from executed notebooks.: Gerado por lane-temporal {version}
  e Quarto, a partir de notebooks executados.
On this page: Nesta página
'No run has finished yet. Start with this command:': 'Nenhuma execução foi concluída ainda. Comece por
  este comando:'
The answer: A resposta
Side by side: Lado a lado
How these drives were chosen, and typical successes and failures: Como estes percursos foram escolhidos,
  e acertos e erros típicos
Every seed: Semente por semente
Each dot is one seed's score on the test split, and the figure is their mean.: Cada ponto é o resultado
  de uma semente na partição de teste, e o número é a média.
The full analysis has the controls, the intervals and every run.: A análise completa traz os controles,
  os intervalos e todas as execuções.
Which model to choose when: Qual modelo escolher em cada caso
? 'The best mean in this study, for each need. This is a ranking and not a test: a close second may do
  as well. Steadiness and computation are ranked only among arms within 0.05 of the best F1 on clean frames.'
: 'A melhor média deste estudo para cada necessidade. É uma classificação, e não um teste: um segundo
  colocado próximo pode servir igualmente bem. Estabilidade e custo só são comparados entre os braços
  a até 0,05 do melhor F1 em quadros limpos.'
When: Quando
Choose: Escolha
Measured: Medido
Next best: Segunda opção
Go further: Para saber mais
All the figures, as JSON: Todos os números, em JSON
? Costs are for one frame of a stream, at the model's published input size; a GMAC is a billion multiply-adds.
  Studies differ in their data, size and training, so compare scores only within one study.
: Os custos são por quadro de vídeo, no tamanho de entrada publicado de cada modelo; um GMAC é um bilhão
  de multiplicações com soma. Os estudos diferem em dados, tamanho e treino; por isso, só compare resultados
  dentro de um mesmo estudo.
Times are medians, measured on {hardware}.: Os tempos são medianas, medidas em {hardware}.
The bundled model: O modelo incluído
? The package comes with a trained sigma-lite, which detect and LaneDetector use unless you name another
  model. It gives up to six lines, with scores, identities and marking types. Its encoder started from
  ImageNet weights; after that it learned from generated drives alone, and saw no real road.
: O pacote traz um sigma-lite treinado, que detect e LaneDetector usam a menos que você indique outro
  modelo. Ele fornece até seis linhas, com confiança, identidade e tipo de marcação. Seu codificador partiu
  de pesos da ImageNet; depois disso, aprendeu apenas com percursos gerados, sem ver nenhuma estrada real.
This is research software, not a safety system. Do not steer a vehicle with it.: Este é um software de
  pesquisa, e não um sistema de segurança. Não o use para conduzir um veículo.
Its design and cost: Arquitetura e custo
The study that trained it: O estudo que o treinou
'Its full card, in the manual: training, scores on real roads and known failures': 'A ficha completa,
  no manual (em inglês): treino, resultados em estradas reais e falhas conhecidas'
'{count} parameters': '{count} de parâmetros'
'{gmacs:.2f} GMAC': '{gmacs:.2f} GMAC'
'{latency:.1f} ms': '{latency:.1f} ms'
a window of three frames: janela de três quadros
a carried state: estado contínuo
Measured in: Medido em
F1 on clean frames: F1 em quadros limpos
No study on this site has measured it.: Nenhum estudo deste site o mediu.
'Parts of this page are in English: its notebook was executed without their translation.': 'Partes desta
  página estão em inglês: o notebook foi executado sem a tradução delas.'
run: execução
runs: execuções
This study: Este estudo
Analysis: Análise
Other runs: Outras execuções
The runs: As execuções
? 'Seed {seed}, {where}, on {drives} chosen for being typical. Predictions are coloured, and the truth
  is thin and white. No tracker is used. Data: {data}.'
: 'Semente {seed}, {where}, em {drives} de desempenho típico. As predições são coloridas, e o rótulo é
  a linha fina e branca. Nenhum rastreador é usado. Dados: {data}.'
Training collapsed in {runs}, which these figures include. Over the other seeds, the mean difference is {gap}.: O
  treino colapsou em {runs}, o que está incluído nestes números. Nas demais sementes, a diferença média
  é de {gap}.
'{gap} without collapsed runs': '{gap} sem as execuções que colapsaram'
A band of shadow is laid across the road: Uma faixa de sombra é posta sobre a pista
A bright veil is laid over part of the road: Um véu claro é posto sobre parte da pista
A patterned block hides one whole side of the road: Um bloco estampado esconde um lado inteiro da pista
Frames without added damage. They keep their own traffic.: Quadros sem degradação acrescentada. Eles mantêm
  o seu próprio trânsito.
From 0 to 1; it falls with each line that is missed or invented.: De 0 a 1; cai a cada linha perdida ou
  inventada.
How closely the lines found overlap the true ones, from 0 to 1.: O quanto as linhas detectadas se sobrepõem
  às de referência, de 0 a 1.
In another declared comparison, {winner} beats {arm} by {gap} in {what} (Holm-adjusted p = {p_holm:.3g}).: Em
  outra comparação declarada, {winner} supera {arm} por {gap} em {what} (p ajustado por Holm = {p_holm:.3g}).
Moments that few episodes reach are left out.: Os instantes que poucos episódios alcançam ficam de fora.
Most of the lead of {candidate} over {baseline} {where} is already there on clean frames, where it is {gap}.: A
  maior parte da vantagem de {candidate} sobre {baseline} {where} já aparece em quadros limpos, onde é
  de {gap}.
Noise is added: Acrescenta-se ruído
One model, trained in one way.: Um modelo, treinado de uma maneira.
One repeat of the training, with other random numbers.: Uma repetição do treino, com outros números aleatórios.
One to three boxes of solid colour are pasted over the road: De um a três retângulos de cor sólida são
  colados sobre a pista
One to three drawn vehicles are pasted over the road: De um a três veículos desenhados são colados sobre
  a pista
One trained sigma-lite comes with the package.: O pacote já traz um sigma-lite treinado.
Running the study trains these arms.: Executar o estudo treina estes braços.
'Seeds that kept their starting weights, as no epoch did better: {arms}.': 'Sementes que mantiveram os
  pesos iniciais, pois nenhuma época foi melhor: {arms}.'
The arms, and how each was trained: Os braços, e como cada um foi treinado
'The damage: {done}': 'A degradação: {done}'
The lane in which the camera's own vehicle drives.: A faixa em que trafega o veículo que leva a câmera.
The largest change among {models}.: A maior variação entre {models}.
The mean has the claimed sign, but under half of the quoted size.: A média tem o sinal afirmado, mas menos
  da metade do tamanho citado.
The name of a scale at which the study file can be run.: O nome de uma escala em que o arquivo do estudo
  pode ser executado.
The picture is darkened: A imagem é escurecida
The picture is put out of focus: A imagem é desfocada
The times are too close to tell.: Os tempos são próximos demais para decidir.
'This is no equal contest: {arm} had {few:,} steps of training, and {other} {many:,}.': 'A disputa não
  é igual: {arm} teve {few:,} passos de treino, e {other}, {many:,}.'
What the words mean: O que as palavras significam
differs from: difere de
ego lane: faixa do veículo
for 1 to 3 seconds at a time, and only those frames are scored: por 1 a 3 segundos de cada vez, e só esses
  quadros são avaliados
in every frame: em todos os quadros
in the current frame only; the earlier frames stay clean: só no quadro atual; os anteriores ficam limpos
lane-temporal is an open toolkit for lane detection in video. These pages show its studies.: O lane-temporal
  é um conjunto aberto de ferramentas para detectar faixas em vídeo. Estas páginas mostram os seus estudos.
models: modelos
size: tamanho
starts from: parte de
step: passo
steps: passos
the weights of {arm}, with decoding chosen anew: os pesos de {arm}, com a decodificação escolhida de novo
Generated roads that are set aside for final figures.: Estradas geradas que ficam reservadas para os números
  finais.
Generated roads that may also have served to design the models.: Estradas geradas que também podem ter
  servido para projetar os modelos.
