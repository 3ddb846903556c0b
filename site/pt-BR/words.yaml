# Words that come from runs and study files, and so are looked up at run time.
seed: semente
seeds: sementes

# Verdicts, and the states of runs
better: melhor
worse: pior
not significant: não significativo
underpowered: poder insuficiente
held: confirmada
failed: falhou
inconclusive: inconclusiva
untested: não testada
finished: concluída
unfinished: inacabada
not started: não iniciada
not declared: não declarada

# Scores
precision: precisão
recall: revocação
ego recall: revocação da faixa
accuracy: acurácia
flicker rate: taxa de cintilação
missing rate: taxa de ausência
fp rate: taxa de falsos positivos
fn rate: taxa de falsos negativos
Accuracy: Acurácia
Δ mIoU, light: Δ mIoU, leve
Δ mIoU, moderate: Δ mIoU, moderada
Δ mIoU, heavy: Δ mIoU, intensa

# Conditions, and levels of occlusion
clean: limpo
occluded: oclusão
blurred: desfoque
dark: escuro
noisy: ruído
traffic: veículos
covered: lado coberto
none: nenhuma
light: leve
moderate: moderada
heavy: intensa

# The data
train: treino
val: validação
test: teste
seen: cenas vistas
labelled: rotulados
sealed roads: estradas lacradas
development roads: estradas de desenvolvimento
The drives are generated, and the test split uses development roads.: Os percursos são gerados, e a partição de teste usa as estradas de desenvolvimento.
The drives are generated, and the test split uses sealed roads.: Os percursos são gerados, e a partição de teste usa as estradas lacradas.
The training frames are stills, so no model can learn to use its memory.: Os quadros de treino são fotos avulsas; assim, nenhum modelo consegue aprender a usar a memória.

# The tags of generated drives
city: cidade
country: zona rural
motorway: rodovia
roadless: sem pista
tunnel: túnel
merge: confluência
hairpin: curva fechada
junction: cruzamento
bridge: ponte
night: noite
rain: chuva
shadows: sombras
haze: névoa
clear: dia claro

# The state error
bound: limite
linearised: linearizado
nonlinear: não linear
streaming: em fluxo
mean mask: máscara média
during: durante
after: depois
