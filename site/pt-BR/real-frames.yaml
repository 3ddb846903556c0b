? 'Fine-tuning on another road changes the {count} means by {low:+.3f} to {high:+.3f}. Gains of more
  than 0.005: {up}. Losses of more than that: {down}.'
: 'O ajuste fino em outra estrada altera as {count} médias de {low:+.3f} a {high:+.3f}. Ganhos de
  mais de 0,005: {up}. Perdas de mais que isso: {down}.'
labelled frames: quadros rotulados
epochs kept: épocas mantidas
tuned on: ajustado em
scored on: avaliado em
score: métrica
as bundled: sem ajuste
tuned on {source}: ajustado em {source}
real frames: quadros reais
The bundled model on real frames: O modelo incluído em quadros reais
It has seen only generated roads. How does it do on real ones, and does fine-tuning on one real road help on another?: Ele
  só viu estradas geradas. Como se sai nas reais? E o ajuste fino em uma estrada real ajuda em outra?
Before and after: Antes e depois
? 'Each column is the bundled model, at its input size of 256×160, fine-tuned on one set by the study
  `finetune` and scored on the others: the mean ± the deviation over seeds. No set scores a model
  that learned from it. TuSimple''s frames are only scored. The other three label just the two lines
  of the ego lane, so they give only recall.'
: 'Cada coluna é o modelo incluído, com a sua entrada de 256×160, ajustado em um conjunto pelo estudo
  `finetune` e avaliado nos demais: a média ± o desvio entre as sementes. Nenhum conjunto avalia um
  modelo que aprendeu com ele. Os quadros do TuSimple servem só para avaliar. Os outros três rotulam
  apenas as duas linhas da faixa do veículo, e por isso dão só a revocação.'
? These frames were looked at while the bundled model was designed, so they are **development data**.
  The sets are small, and one line moves a recall by about 0.01. The motorway and the overpass are
  alike in camera and road.
: Estes quadros foram consultados durante o projeto do modelo incluído; portanto, são **dados de desenvolvimento**.
  Os conjuntos são pequenos, e uma única linha muda a revocação em cerca de 0,01. Os conjuntos motorway
  e overpass têm câmera e estrada parecidas.
What it learned from: Com o que ele aprendeu
Epoch 0 is the bundled model, which is kept if no epoch beats it on the validation frames.: A época
  0 é o modelo incluído, que é mantido se nenhuma época o superar nos quadros de validação.
? TuSimple's frames and labels are from its CVPR 2017 challenge. The other three are Udacity's CarND-Advanced-Lane-Lines
  videos, with labels from niu-uin/YOLOv8-Lane-Detection. No picture, label or fine-tuned weight is
  published here.
: Os quadros e rótulos do TuSimple vêm do seu desafio da CVPR 2017. Os outros três são vídeos do CarND-Advanced-Lane-Lines,
  da Udacity, com rótulos de niu-uin/YOLOv8-Lane-Detection. Nenhuma imagem, rótulo ou peso ajustado
  é publicado aqui.
To measure all this again, put the four folders in `data/real` and run `python scripts/measure.py real-frames`.: Para
  medir tudo de novo, coloque as quatro pastas em `data/real` e execute `python scripts/measure.py
  real-frames`.
