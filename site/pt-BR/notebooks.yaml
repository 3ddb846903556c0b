# The prose of the analysis, showcase and contamination notebooks.
What a study found, read from its folder alone.: O que um estudo encontrou, lido apenas da sua pasta.
The question: A pergunta
? Scores on the test split. Each dot is a seed, and the black line is the mean's 95% interval. The table
  gives the mean ± the deviation over seeds. Jitter is the movement from frame to frame, in pixels. A
  row named `arm:variant` has that arm's weights, evaluated another way.
: Resultados na partição de teste. Cada ponto é uma semente, e a linha preta é o intervalo de 95% da média.
  A tabela traz a média ± o desvio-padrão entre as sementes. Jitter é a oscilação de um quadro para o
  outro, em pixels. Um nome como `braço:variante` indica os pesos desse braço, avaliados de outra forma.
Declared comparisons: Comparações declaradas
? Models are compared within each seed, by the exact Wilcoxon test with Holm's correction within a family.
  These are the only claims that the page tests; everything else on it describes. *Underpowered* means
  that no result, however large, could be significant with so few seeds.
: Os modelos são comparados dentro de cada semente, pelo teste exato de Wilcoxon com a correção de Holm
  em cada família. Estas são as únicas afirmações que a página testa; todo o resto é descritivo. *Poder
  insuficiente* significa que, com tão poucas sementes, nenhum resultado seria significativo, por maior
  que fosse.
Robustness: Robustez
? Mean F1 under each condition. Every model meets the same damage on the same frames. *What the words
  mean*, at the top, describes each. If the data has further test splits, they come last, undamaged.
: F1 médio em cada condição. Todos os modelos enfrentam a mesma degradação nos mesmos quadros. *O que
  as palavras significam*, no início, descreve cada uma. Se os dados tiverem outras partições de teste,
  elas vêm por último, sem degradação.
Accuracy against cost: Acurácia e custo
? Higher and further left is better. The grey line is the best F1 that each budget buys. A GMAC is a billion
  multiply-adds, counted at this study's input size.
: Quanto mais acima e à esquerda, melhor. A linha cinza é o melhor F1 que cada orçamento permite. Um GMAC
  é um bilhão de multiplicações com soma, contadas no tamanho de entrada deste estudo.
Where lanes are lost: Onde as linhas se perdem
The mean F1 of each group, unless a table names its scores. A group with few frames is an anecdote.: O
  F1 médio de cada grupo, salvo quando a tabela indica outras métricas. Um grupo com poucos quadros tem
  valor apenas anedótico.
Training: Treino
Each line is a seed, and its dot marks the weights that were kept. Epoch 0 is the starting point.: Cada
  curva é uma semente, e o ponto marca os pesos que foram mantidos. A época 0 é o ponto de partida.
The data: Os dados
Each link opens the notebook of one run, as it was executed. Those pages are in English only.: Cada link
  abre o notebook de uma execução, tal como foi executado. Essas páginas estão apenas em inglês.
What a trained `sigma` starts from, what it restores, and what an occluder leaves in its state.: De onde
  parte um `sigma` treinado, o que ele recupera e o que um oclusor deixa no seu estado.
? '`lane-temporal run` executes this notebook after the [analysis](analysis.ipynb) of a study that has
  the key `contamination`. Figures and equations are numbered as in SIGMA-Lane (Zhang et al., 2026).'
: '`lane-temporal run` executa este notebook após a [análise](analysis.ipynb) de um estudo que tenha a
  chave `contamination`. As figuras e equações seguem a numeração do SIGMA-Lane (Zhang et al., 2026).'
The start token (Figure 5): O token inicial (Figura 5)
? 'The token of equation 19 is linear in a cell''s coordinates, and the same for every image, so it cannot
  be lane-shaped by itself. The second column is its length. The third is our heat map: how far the refined
  features of a video''s first frame move when the token is left out. That map depends on the image too,
  so the table repeats it with an untrained token.'
: 'O token da equação 19 é linear nas coordenadas da célula e é o mesmo para todas as imagens; sozinho,
  portanto, não pode ter a forma de uma faixa. A segunda coluna é a sua norma. A terceira é o nosso mapa
  de calor: o quanto as características refinadas do primeiro quadro de um vídeo mudam quando o token
  é retirado. Como esse mapa também depende da imagem, a tabela repete a medida com um token não treinado.'
? The rows are the first three test drives, whether or not a road is in view. Each map runs from its least
  value (black) to its greatest (yellow).
: As fileiras são os três primeiros percursos de teste, haja ou não estrada à vista. Cada mapa vai do
  seu menor valor (preto) ao maior (amarelo).
Under an occluder (Figure 8): Sob um oclusor (Figura 8)
? The frame is chosen without the model. Each test drive, up to the 50th, offers the labelled frame nearest
  to half a second into its first episode, and the one in which the occluder hides the most cells of true
  lines is taken. Drives that go on for half a second after the episode come first.
: O quadro é escolhido sem consultar o modelo. Cada percurso de teste, até o 50º, oferece o quadro rotulado
  mais próximo de meio segundo após o início do seu primeiro episódio, e vence aquele em que o oclusor
  esconde mais células das linhas de referência. Têm prioridade os percursos que continuam por meio segundo
  após o episódio.
? $P$ is the same head on the unrefined features. The features are drawn as their length over channels,
  each from its least value to its greatest; the mask and the probabilities run from 0 to 1.
: $P$ é a saída da mesma cabeça sobre as características não refinadas. As características são representadas
  pela norma entre os canais, cada uma do seu menor ao seu maior valor; a máscara e as probabilidades
  vão de 0 a 1.
The state error (equation 9): O erro de estado (equação 9)
? That drive is run with and without its occluder. We follow the state of the full-resolution Mamba2 in
  the cells that stay hidden longest. For a segment of $L$ frames from frame $s$, the paper bounds its
  error by
: Esse percurso é processado com e sem o oclusor. Acompanhamos o estado do Mamba2 de resolução plena nas
  células que ficam ocultas por mais tempo. Para um trecho de $L$ quadros a partir do quadro $s$, o artigo
  limita o erro por
? 'Each cell''s constants come from this run: $\alpha$ is the slowest decay, $\beta$ the largest norm
  of the write, $\sigma$ the largest change of the input, and $\gamma$ the largest $1 - m$ under the occluder.
  The layer''s convolution has four taps, so an input is four frames, and the segment outlasts the occluder
  by three.'
: 'As constantes de cada célula vêm desta execução: $\alpha$ é o decaimento mais lento, $\beta$ a maior
  norma da escrita, $\sigma$ a maior variação da entrada e $\gamma$ o maior $1 - m$ sob o oclusor. A convolução
  da camada tem quatro coeficientes; assim, cada entrada abrange quatro quadros, e o trecho dura três
  quadros a mais que o oclusor.'
? '| Error | Is | The bound |

  |---|---|---|

  | Linearised | Equation 5: each frame''s own features in one sequence, with the step and the address
  fixed. Both drives pass through the occluded one''s gate. | Is a theorem, and is asserted |

  | Nonlinear | The same two sequences through the real layer | Need not hold |

  | Streaming | The whole detector, with its warp and its memory of refined frames. Each drive has its
  own mask, so what the gate throws away counts too. | Does not apply |'
: '| Erro | O que é | O limite |

  |---|---|---|

  | Linearizado | A equação 5: as características de cada quadro em uma única sequência, com o passo e
  o endereço fixos. Os dois percursos passam pela porta do percurso ocluído. | É um teorema, e é verificado
  |

  | Não linear | As mesmas duas sequências, na camada real | Pode não valer |

  | Em fluxo | O detector inteiro, com o alinhamento e a memória de quadros refinados. Cada percurso tem
  a sua própria máscara; assim, o que a porta descarta também conta. | Não se aplica |'
? Errors are means over the cells, as a share of the mean state on the clean drive without gates. `no-gates`
  has the same weights with the gates switched off.
: Os erros são médias entre as células, como fração do estado médio no percurso limpo e sem portas. `no-gates`
  tem os mesmos pesos, com as portas desligadas.
'The arms on the same frames: a video, and typical successes and failures.': 'Os braços nos mesmos quadros:
  um vídeo, e acertos e erros típicos.'
The video: O vídeo
? Nothing here is chosen by eye. The test drives are ranked by how far the first arm's F1 leads the second's,
  and the video shows those in the middle, at ten frames a second. So about half of the drives favour
  the first arm more than these, and half less. The scores are in the [analysis](analysis.ipynb).
: Nada aqui foi escolhido a dedo. Os percursos de teste são classificados pela vantagem em F1 do primeiro
  braço sobre o segundo, e o vídeo mostra os do meio, a dez quadros por segundo. Assim, cerca de metade
  dos percursos favorece o primeiro braço mais do que estes, e a outra metade, menos. Os resultados estão
  na [análise](analysis.ipynb).
Typical successes and failures: Acertos e erros típicos
? The sample is up to ten frames from each of 16 drives, evenly spread along that ranking. An arm is *right*
  if it misses no line and invents none. Each outcome is shown by its median frame, in order of mistakes.
: A amostra tem até dez quadros de cada um de 16 percursos, distribuídos uniformemente por essa classificação.
  Um braço *acerta* quando não perde nem inventa nenhuma linha. Cada desfecho é ilustrado pelo seu quadro
  mediano, em ordem de número de erros.
