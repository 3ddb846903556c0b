# The claims, the model cards and the built-in studies' quoted tables.
The ELAS study: O estudo no ELAS
Rodrigues, Laussac and Gomede (UTFPR): Rodrigues, Laussac e Gomede (UTFPR)
? Its authors call their runs a pilot, with two or three seeds, and none of their comparisons reached
  significance. Their F1 is on three held-out scenes of ELAS.
: Os autores descrevem suas execuções como um piloto, com duas ou três sementes, e nenhuma das comparações
  atingiu significância. O F1 deles é medido em três cenas do ELAS reservadas para teste.
When the current frame is occluded and the earlier ones are clean, gated fusion keeps the lanes better than UFLD.: Quando
  o quadro atual está ocluído e os anteriores estão limpos, a fusão com portas mantém as linhas melhor
  que a UFLD.
That gain does not come from the extra training.: Esse ganho não vem do treino adicional.
Aligned fusion and the ConvGRU gain under occlusion too.: A fusão alinhada e a ConvGRU também ganham sob
  oclusão.
A weighted mean of the frames gains nothing under occlusion.: Uma média ponderada dos quadros não ganha
  nada sob oclusão.
On clean frames the temporal UFLD models match their baseline, and do not clearly beat it.: Em quadros
  limpos, os modelos UFLD temporais empatam com a referência, sem superá-la com clareza.
On clean frames the ConvGRU owes next to nothing to its history.: Em quadros limpos, a ConvGRU não deve
  quase nada ao histórico.
Earlier frames do not help when the current one is blurred, dark or noisy.: Os quadros anteriores não
  ajudam quando o atual está desfocado, escuro ou com ruído.
In the one test scene with real occlusions, the ConvGRU is ahead of UFLD.: Na única cena de teste com
  oclusões reais, a ConvGRU fica à frente da UFLD.
One scene allows no test. A run on ELAS reports it under the tag occlusion.: Uma única cena não permite
  nenhum teste. Uma execução no ELAS a apresenta sob a etiqueta occlusion.
A Kalman tracker lowers the jitter.: Um rastreador de Kalman reduz o jitter.
The tracker leaves F1 as it is, even when the current frame is damaged.: O rastreador não altera o F1,
  mesmo com o quadro atual degradado.
The second quoted pair pools all four kinds of damage; ours is for occlusion alone.: O segundo par citado
  reúne os quatro tipos de degradação; o nosso é só da oclusão.
Learned fusion does not steady the lanes.: A fusão aprendida não estabiliza as linhas.
A ConvGRU that was trained on three frames drifts when its state is carried through a drive.: Uma ConvGRU
  treinada com três quadros deriva quando o estado é mantido ao longo de um percurso.
The lite ConvGRU drifts far more.: A ConvGRU lite deriva muito mais.
The temporal lite models are far ahead of their single-frame baseline.: Os modelos lite temporais ficam
  muito à frente da sua referência de um só quadro.
More training does not help the lite baseline.: Mais treino não ajuda a referência lite.
On clean frames, lite-warped's lead comes from its extra layers and not from its history.: Em quadros
  limpos, a vantagem do lite-warped vem das camadas extras, e não do histórico.
Under occlusion, lite-warped does use its history.: Sob oclusão, o lite-warped de fato usa o histórico.
Under occlusion, lite-warped beats UFLD.: Sob oclusão, o lite-warped supera a UFLD.
On clean frames it comes close to UFLD.: Em quadros limpos, ele chega perto da UFLD.
Geometric augmentation stops UFLD overfitting.: O aumento de dados geométrico elimina o sobreajuste da
  UFLD.
Flips add nothing to it.: O espelhamento não acrescenta nada a ele.
The recipe with flips, there and here, also leaves out the zoom, the crop and the perspective.: A receita
  com espelhamento, lá e aqui, também dispensa o zoom, o recorte e a perspectiva.
No other single remedy stops the overfitting.: Nenhuma outra medida isolada elimina o sobreajuste.
Dropout, label smoothing and weight decay together make UFLD worse.: Dropout, suavização de rótulos e
  decaimento de pesos, juntos, pioram a UFLD.
In the history ablation, three frames gain a little over one.: Na ablação de histórico, três quadros ganham
  um pouco em relação a um só.
Their spacing hardly matters.: O espaçamento entre eles quase não importa.
Five frames are worse than three.: Cinco quadros são piores que três.
lite-warped has about an eighth of UFLD's parameters.: O lite-warped tem cerca de um oitavo dos parâmetros
  da UFLD.
With earlier frames' features kept, gated fusion costs next to nothing.: Guardando as características
  dos quadros anteriores, a fusão com portas não custa quase nada.
The quoted times are 95th percentiles on an RTX 3050, with preprocessing.: Os tempos citados são o percentil
  95 em uma RTX 3050, incluindo o pré-processamento.
Of the models simulated on a Jetson AGX Orin, only lite keeps up with 30 frames a second.: Dos modelos
  simulados em uma Jetson AGX Orin, só o lite acompanha 30 quadros por segundo.
The study assumed the Jetson's slowdown. Nothing was measured on one, there or here.: O estudo supôs um
  fator de lentidão para a Jetson. Nada foi medido no dispositivo, nem lá nem aqui.
Exporting in FP16 or INT8 changes F1 by less than 0.02.: Exportar em FP16 ou INT8 altera o F1 em menos
  de 0,02.
The study exported checkpoints that had learned little. Each export here is checked on its own frames.: O
  estudo exportou modelos que tinham aprendido pouco. Aqui, cada exportação é verificada em seus próprios
  quadros.
SIGMA-Lane: SIGMA-Lane
Zhang et al. (2026), arXiv 2608.16338v1: Zhang et al. (2026), arXiv 2608.16338v1
? The paper gives one figure for each model, without seeds or intervals. It starts from OMR's published
  weights, whereas our studies train their own base detector.
: O artigo traz um único número por modelo, sem sementes nem intervalos. Ele parte dos pesos publicados
  do OMR, ao passo que os nossos estudos treinam o seu próprio detector base.
On VIL-100, SIGMA-Lane is more accurate than OMR (Table 1).: No VIL-100, o SIGMA-Lane é mais preciso que
  o OMR (Tabela 1).
Its largest gain there is at the stricter threshold (Table 1).: Seu maior ganho ali é no limiar mais rigoroso
  (Tabela 1).
Its lanes flicker less and go missing less (Table 1).: Suas linhas cintilam menos e somem menos (Tabela
  1).
It has the best F1, accuracy and mIoU of the eleven methods compared on VIL-100 (Table 1).: Ele tem os
  melhores F1, acurácia e mIoU entre os onze métodos comparados no VIL-100 (Tabela 1).
Of the others, only OMR is built here. The quoted F1 is against LaneTCA's.: Dos demais, só o OMR é implementado
  aqui. O F1 citado é comparado ao do LaneTCA.
On OpenLane-V, it has a higher F1 than OMR at both thresholds (Table 2).: No OpenLane-V, ele tem F1 maior
  que o do OMR nos dois limiares (Tabela 2).
It has the lowest missing rate there at the stricter threshold (Table 2).: Ele tem ali a menor taxa de
  ausência no limiar mais rigoroso (Tabela 2).
Runs record this rate at an IoU of 0.5 only. The quoted rate is against OMR's.: As execuções só registram
  essa taxa com IoU de 0,5. A taxa citada é comparada à do OMR.
It needs less computation than OMR, and far fewer parameters for its memory (Table 3).: Ele exige menos
  computação que o OMR, e muito menos parâmetros na memória (Tabela 3).
? The two columns count different things. The paper's figure for OMR matches twice the multiply-adds without
  the encoder, and its ConvLSTM alone. Ours are multiply-adds of the whole model, and all parameters that
  the memory adds.
: As duas colunas contam coisas diferentes. O número do artigo para o OMR corresponde ao dobro das multiplicações
  com soma sem o codificador, e apenas à sua ConvLSTM. Os nossos são as multiplicações com soma do modelo
  inteiro e todos os parâmetros que a memória acrescenta.
OMR is the faster all the same (Table 3).: Ainda assim, o OMR é o mais rápido (Tabela 3).
The quoted times are from 215.96 and 118.79 frames a second on an RTX 4090.: Os tempos citados vêm de
  215,96 e 118,79 quadros por segundo em uma RTX 4090.
Either gate raises the overlap, and both raise it more (Table 4).: Cada porta aumenta a sobreposição,
  e as duas juntas a aumentam mais (Tabela 4).
The two gates give most of the gain in stability (Table 4).: As duas portas respondem pela maior parte
  do ganho de estabilidade (Tabela 4).
The affine warp raises the overlap further (Table 4).: O alinhamento afim aumenta ainda mais a sobreposição
  (Tabela 4).
So does the spatial retrieval (Table 4).: A recuperação espacial também (Tabela 4).
And so does the start token (Table 4).: E o token inicial também (Tabela 4).
Without its gates, the model loses F1 and misses more lines (Table 5).: Sem as portas, o modelo perde
  F1 e deixa de detectar mais linhas (Tabela 5).
The paper does not say whether that model was trained without them. Ours was.: O artigo não diz se esse
  modelo foi treinado sem elas. O nosso foi.
The precision of the obstacle mask hardly matters (Table 5).: A precisão da máscara de obstáculos quase
  não importa (Tabela 5).
With its memory perturbed, the gated model misses far fewer lines than the ungated one (section 4.6).: Com
  a memória perturbada, o modelo com portas perde muito menos linhas que o modelo sem portas (seção 4.6).
The paper's main text does not define the perturbation, so ours may differ.: O texto principal do artigo
  não define a perturbação; a nossa pode ser diferente.
It overlaps better than OMR under moderate and heavy occlusion (section 4.6).: Ele tem sobreposição maior
  que a do OMR sob oclusão moderada e intensa (seção 4.6).
Under light occlusion the two are comparable (section 4.6).: Sob oclusão leve, os dois são comparáveis
  (seção 4.6).
The gates keep the lanes steady while vehicles hide them (abstract).: As portas mantêm as linhas estáveis
  enquanto veículos as escondem (resumo).
The input gate bounds the error that an occlusion leaves in the state (equation 9).: A porta de entrada
  limita o erro que uma oclusão deixa no estado (equação 9).
This is a theorem about the linearised error. It is checked on one drive, beside the real error.: Trata-se
  de um teorema sobre o erro linearizado. Ele é verificado em um percurso, ao lado do erro real.
The start token learns a prior that gathers on the lanes, and the refinement restores hidden ones (Figures 5 and 8).: O
  token inicial aprende um conhecimento prévio que se concentra nas linhas, e o refinamento recupera as
  linhas ocultas (Figuras 5 e 8).
The paper shows pictures. Ours come with measurements, and no test.: O artigo mostra imagens. As nossas
  vêm com medições, mas sem teste.
UFLD and its temporal variants: A UFLD e suas variantes temporais
ResNet-18 from ImageNet, and a head that picks one of 100 columns, or none, for each row of each line.: Uma
  ResNet-18 pré-treinada na ImageNet e uma cabeça que escolhe uma entre 100 colunas, ou nenhuma, para
  cada fileira de cada linha.
Ultra-Fast Lane Detection (Qin et al., 2020). It sees one frame, and is the ELAS study's baseline.: Ultra-Fast
  Lane Detection (Qin et al., 2020). Vê um único quadro e é a referência do estudo no ELAS.
The ELAS study's v0.2. It averages three frames' features, with one learned weight for each frame.: A
  v0.2 do estudo no ELAS. Tira a média das características de três quadros, com um peso aprendido para
  cada um.
? The ELAS study's v0.3. A small network weighs the three frames cell by cell, so the past can fill in
  where the present is hidden.
: A v0.3 do estudo no ELAS. Uma pequena rede pondera os três quadros célula a célula, para que o passado
  preencha o que está oculto no presente.
The ELAS study's v0.4. It is ufld-weighted, trained with a further loss on the lines' positions.: A v0.4
  do estudo no ELAS. É o ufld-weighted, treinado com uma perda adicional sobre a posição das linhas.
The ELAS study's v0.6. A learned flow moves earlier features onto the current frame, and a gate blends them in.: A
  v0.6 do estudo no ELAS. Um fluxo aprendido alinha as características anteriores ao quadro atual, e uma
  porta as incorpora.
The ELAS study's v0.7. A convolutional GRU reads the frames in order, and adds its state to the current features.: A
  v0.7 do estudo no ELAS. Uma GRU convolucional lê os quadros em ordem e soma o seu estado às características
  atuais.
The lite family: A família lite
? Four convolutional blocks, trained from scratch, and one small classifier for all rows. The head has
  its authors' later correction.
: Quatro blocos convolucionais, treinados do zero, e um pequeno classificador comum a todas as fileiras.
  A cabeça inclui a correção que os autores fizeram depois.
The ELAS study's small baseline. It sees one frame.: A referência leve do estudo no ELAS. Vê um único
  quadro.
The ELAS study's v0.5. It has the flow and the gate of ufld-aligned.: A v0.5 do estudo no ELAS. Tem o
  fluxo e a porta do ufld-aligned.
The ELAS study's lite v0.6. It has the GRU of ufld-convgru.: O lite v0.6 do estudo no ELAS. Tem a GRU
  do ufld-convgru.
An eighth of each block's input channels come from the frame before. This adds no parameters.: Um oitavo
  dos canais de entrada de cada bloco vem do quadro anterior. Isso não acrescenta nenhum parâmetro.
Eigenlanes, OMR and SIGMA-Lane: Eigenlanes, OMR e SIGMA-Lane
ResNet-18 at three scales, an obstacle mask, and lines described by a few learned shapes.: Uma ResNet-18
  em três escalas, uma máscara de obstáculos e linhas descritas por algumas formas aprendidas.
OMR's base detector. It sees one frame, and stays frozen under the other two.: O detector base do OMR.
  Vê um único quadro e fica congelado sob os outros dois.
OMR (Jin and Kim, 2024). A ConvLSTM refines the features, given the obstacle mask and the last frame's lanes.: OMR
  (Jin e Kim, 2024). Uma ConvLSTM refina as características a partir da máscara de obstáculos e das linhas
  do quadro anterior.
SIGMA-Lane (Zhang et al., 2026). The obstacle mask gates what is written to a Mamba2 memory, and what is passed around it.: SIGMA-Lane
  (Zhang et al., 2026). A máscara de obstáculos controla o que é escrito em uma memória Mamba2 e o que
  passa por fora dela.
This project's small models: Os modelos pequenos deste projeto
MobileNetV4-small from ImageNet, and a map for each line.: Uma MobileNetV4-small pré-treinada na ImageNet
  e um mapa para cada linha.
It sees one frame. With a Kalman tracker, it is the control that a memory has to beat.: Vê um único quadro.
  Com um rastreador de Kalman, é o controle que uma memória precisa superar.
It adds a convolutional GRU over the features.: Acrescenta uma GRU convolucional sobre as características.
? It adds an obstacle mask, and applies SIGMA-Lane's two gates to a memory of the lines themselves, which
  costs next to nothing.
: Acrescenta uma máscara de obstáculos e aplica as duas portas do SIGMA-Lane a uma memória das próprias
  linhas, o que não custa quase nada.
Zhang et al. (2026), SIGMA-Lane, Table 2: Zhang et al. (2026), SIGMA-Lane, Tabela 2
? The first five methods see one image. RF and RM are the flicker and missing rates, which our runs record
  at an IoU of 0.5 only.
: Os cinco primeiros métodos veem uma única imagem. RF e RM são as taxas de cintilação e de ausência,
  que as nossas execuções só registram com IoU de 0,5.
Zhang et al. (2026), SIGMA-Lane, Table 4: Zhang et al. (2026), SIGMA-Lane, Tabela 4
RF and RM are the flicker and missing rates.: RF e RM são as taxas de cintilação e de ausência.
1. Plain Mamba2: 1. Mamba2 simples
2. Input gate: 2. Porta de entrada
3. Output gate: 3. Porta de saída
4. Both gates: 4. As duas portas
5. And the warp: 5. Mais o alinhamento
6. And the retrieval: 6. Mais a recuperação
7. And the start token: 7. Mais o token inicial
Zhang et al. (2026), SIGMA-Lane, Table 5: Zhang et al. (2026), SIGMA-Lane, Tabela 5
? Changes from the whole model. The paper does not say whether its model without gates was trained so,
  and both readings are shown. RF and RM are the flicker and missing rates.
: Variações em relação ao modelo completo. O artigo não diz se o modelo sem portas foi treinado assim,
  e mostramos as duas leituras. RF e RM são as taxas de cintilação e de ausência.
No gates: Sem portas
Mask dilated by 7×7: Máscara dilatada em 7×7
20% of the mask erased: 20% da máscara apagada
Zhang et al. (2026), SIGMA-Lane, section 4.6, on contamination: Zhang et al. (2026), SIGMA-Lane, seção
  4.6, sobre contaminação
? The paper gives the degradation without gates as 6.6 times that with them. Its main text does not define
  the perturbation, so ours may differ.
: Segundo o artigo, a degradação sem as portas é 6,6 vezes a degradação com elas. O texto principal não
  define a perturbação; a nossa pode ser diferente.
Gated: Com portas
Gated, memory perturbed: Com portas, memória perturbada
Ungated: Sem portas
Ungated, memory perturbed: Sem portas, memória perturbada
Zhang et al. (2026), SIGMA-Lane, section 4.6, on occlusion: Zhang et al. (2026), SIGMA-Lane, seção 4.6,
  sobre oclusão
? For light occlusion the paper says only that the two are comparable. Its main text does not define the
  levels, so ours may differ.
: Para a oclusão leve, o artigo diz apenas que os dois são comparáveis. O texto principal não define os
  níveis; os nossos podem ser diferentes.
SIGMA-Lane minus OMR: SIGMA-Lane menos OMR
Zhang et al. (2026), SIGMA-Lane, Table 1: Zhang et al. (2026), SIGMA-Lane, Tabela 1
The first four methods see one image. RF and RM are the flicker and missing rates.: Os quatro primeiros
  métodos veem uma única imagem. RF e RM são as taxas de cintilação e de ausência.
