<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="pt">
<context>
<name>fireroad</name>
<message>
<source>{path} is neither a field GeoPackage that was exported from this map nor a GPX track. Give the file that the crew brought back.</source>
<translation>{path} não é um GeoPackage de campo exportado deste mapa nem um trajeto GPX. Use o ficheiro que a equipa trouxe.</translation>
</message>
<message>
<source>{path} holds no track with times, so it is a plan and confirms nothing. Give the track as the crew's receiver recorded it.</source>
<translation>{path} não tem nenhum trajeto com horas, por isso é um plano e não confirma nada. Use o trajeto tal como o recetor da equipa o gravou.</translation>
</message>
<message>
<source>Check the new road at {position}: it runs beside a closed one, and is closed too.</source>
<translation>Verifique a via nova em {position}: segue ao lado de uma via cortada, e fica cortada também.</translation>
</message>
<message>
<source>Check the new road at {position}: it runs beside one with a limit, and takes it.</source>
<translation>Verifique a via nova em {position}: segue ao lado de uma via com limite, e fica com esse limite.</translation>
</message>
<message>
<source>The crew's closure or limit at {position} matches no road here, so {length} is marked as a hazard.</source>
<translation>O corte ou limite da equipa em {position} não corresponde a nenhuma via daqui, por isso fica marcado como perigo ao longo de {length}.</translation>
</message>
<message>
<source>a deleted road</source>
<translation>uma via apagada</translation>
</message>
<message>
<source>a rejected gap</source>
<translation>uma ligação rejeitada</translation>
</message>
<message>
<source>a reshaped road</source>
<translation>uma via ajustada</translation>
</message>
<message>
<source>an opened road</source>
<translation>uma via aberta</translation>
</message>
<message>
<source>a road's limits</source>
<translation>os limites de uma via</translation>
</message>
<message>
<source>Added {length} of road at {position}.</source>
<translation>Via acrescentada: {length} em {position}.</translation>
</message>
<message>
<source>Moved {length} of road at {position}.</source>
<translation>Via deslocada: {length} em {position}.</translation>
</message>
<message>
<source>Closed {length} of road at {position}.</source>
<translation>Via fechada: {length} em {position}.</translation>
</message>
<message>
<source>Set a limit on {length} of road at {position}.</source>
<translation>Limite aplicado a {length} de via em {position}.</translation>
</message>
<message>
<source>Left alone: a new road at {position}. You changed the road there ({edit}).</source>
<translation>Não aplicado: via nova em {position}. Já alterou a via nesse sítio ({edit}).</translation>
</message>
<message>
<source>Left alone: a road confirmed at {position}. You changed it ({edit}).</source>
<translation>Não aplicado: via confirmada em {position}. Já a alterou ({edit}).</translation>
</message>
<message>
<source>Left alone: a road moved at {position}. You changed it ({edit}).</source>
<translation>Não aplicado: via deslocada em {position}. Já a alterou ({edit}).</translation>
</message>
<message>
<source>Left alone: the crew's closure at {position}. You changed it since ({edit}).</source>
<translation>Não aplicado: via fechada pela equipa em {position}. Alterou-a entretanto ({edit}).</translation>
</message>
<message>
<source>Left alone: the crew's limit at {position}. You changed it since ({edit}).</source>
<translation>Não aplicado: limite posto pela equipa em {position}. Alterou-o entretanto ({edit}).</translation>
</message>
<message>
<source>Nothing was added from {name}.</source>
<translation>Nada foi acrescentado de {name}.</translation>
</message>
<message>
<source>Nothing in {path} is within {distance} of this map. Check that it is the right file, and the right map.</source>
<translation>Nada em {path} fica a menos de {distance} deste mapa. Verifique se o ficheiro e o mapa são os certos.</translation>
</message>
<message>
<source>{path} was exported from a map of other ground. Check that it is the right file, and the right map.</source>
<translation>{path} foi exportado de um mapa de outra zona. Verifique se é o ficheiro certo e o mapa certo.</translation>
</message>
<message>
<source>Confirmed {length} of road.</source>
<translation>Via confirmada: {length}.</translation>
</message>
<message>
<source>And {count} more.</source>
<translation>E mais {count}.</translation>
</message>
<message>
<source>Check {name} at {position}: its margin was {value!r}, and is taken as {margin}.</source>
<translation>Verifique {name} em {position}: a margem era {value!r}, e passa a ser {margin}.</translation>
</message>
<message>
<source>Marked {name} at {position}.</source>
<translation>Local marcado: {name} em {position}.</translation>
</message>
<message>
<source>Moved {name} from {start} to {position}.</source>
<translation>{name} passou de {start} para {position}.</translation>
</message>
<message>
<source>Left alone: {name} at {position}, which is far from this map.</source>
<translation>Não aplicado: {name} em {position}, que fica longe deste mapa.</translation>
</message>
<message>
<source>Left alone: the crew removed or shrank {name} at {position}. It is still marked.</source>
<translation>Não aplicado: a equipa removeu ou reduziu {name} em {position}. Continua no mapa.</translation>
</message>
<message>
<source>Left alone: {name} at {position}. It was changed here in the meantime.</source>
<translation>Não aplicado: {name} em {position}. Entretanto, houve uma alteração aqui.</translation>
</message>
<message>
<source>Added the hazard {hazard}.</source>
<translation>Perigo acrescentado: {hazard}.</translation>
</message>
<message>
<source>Left alone: the crew removed the road at {position}. Delete it if that is right.</source>
<translation>Não aplicado: a equipa removeu a via em {position}. Apague-a se estiver certo.</translation>
</message>
<message>
<source>Left alone: the crew lifted a closure or limit at {position}. It still holds here.</source>
<translation>Não aplicado: a equipa reabriu a via ou tirou um limite em {position}. Aqui, a restrição mantém-se.</translation>
</message>
<message>
<source>Left alone: the crew set {fields} on the road at {position}.</source>
<translation>Não aplicado: a equipa definiu {fields} na via em {position}.</translation>
</message>
<message>
<source>Left alone: {field} = {value!r} on the road at {position}. It must be a number from 0 to 1,000: ask the crew, and set it here.</source>
<translation>Sem alteração: {field} = {value!r} na via em {position}. Tem de ser um número de 0 a 1000: pergunte à equipa e defina-o aqui.</translation>
</message>
<message>
<source>Left alone: the crew's line at {position}. Draw it here if it is right.</source>
<translation>Não aplicado: linha da equipa em {position}. Desenhe-a aqui se estiver certa.</translation>
</message>
<message>
<source>Left alone: the track follows a closed road at {position}. It is still closed.</source>
<translation>Não aplicado: o trajeto segue uma via fechada em {position}. Continua fechada.</translation>
</message>
<message>
<source>Left alone: {length} of the track, which was walked or not well recorded.</source>
<translation>Não aplicado: {length} do trajeto, por ter sido feito a pé ou mal gravado.</translation>
</message>
<message>
<source>Left alone: {length} of the track, which lies beyond this map.</source>
<translation>Não aplicado: {length} do trajeto, fora deste mapa.</translation>
</message>
<message>
<source>A worker cannot read {path}, or has another file of that name. Share the imagery with every worker under the same path.</source>
<translation>Um nó do cluster não consegue ler {path}, ou tem outro ficheiro com esse nome. Partilhe as imagens com todos os nós, na mesma pasta.</translation>
</message>
<message>
<source>A worker has another model named {name}.</source>
<translation>Um nó do cluster tem outro modelo com o nome {name}.</translation>
</message>
<message>
<source>The cluster at {address} has no workers. Start some and run this again: finished blocks are kept.</source>
<translation>O cluster em {address} não tem nós de trabalho. Inicie alguns e repita: os blocos concluídos ficam guardados.</translation>
</message>
<message>
<source>--cluster needs Dask. Install Fireroad with its extra: fireroad[cluster].</source>
<translation>Um cluster precisa do Dask, que não está instalado. Mapeie neste computador.</translation>
</message>
<message>
<source>No Dask scheduler answers at {address}. Start one with `dask scheduler`, and give its address, such as tcp://HOST:8786.</source>
<translation>Nenhum cluster Dask responde em {address}. Mapeie neste computador.</translation>
</message>
<message>
<source>The scheduler at {address} was lost. Start it and run this again: finished blocks are kept.</source>
<translation>Perdeu-se o coordenador em {address}. Inicie-o e repita: os blocos concluídos ficam guardados.</translation>
</message>
<message>
<source>The cluster at {address} failed: {error} Check that it is up and has this version of Fireroad, and run this again: finished blocks are kept.</source>
<translation>O cluster em {address} falhou: {error} Verifique se está ligado e tem esta versão do Fireroad, e repita: os blocos concluídos ficam guardados.</translation>
</message>
<message>
<source>--cluster is not in the installer. Leave it out, or install with pip.</source>
<translation>Esta instalação não trabalha com vários computadores.</translation>
</message>
<message>
<source>There is no device {device}. Use one of: {choices}.</source>
<translation>Não existe o dispositivo {device}. Use um destes: {choices}.</translation>
</message>
<message>
<source>No GPU was found.</source>
<translation>Não foi encontrada nenhuma GPU.</translation>
</message>
<message>
<source>{troubles} Use --device cpu.</source>
<translation>{troubles} Mapeie sem a GPU.</translation>
</message>
<message>
<source>{troubles} The CPU is used.</source>
<translation>{troubles} É usado o CPU.</translation>
</message>
<message>
<source>The GPU ({name}) needs {path}, which is missing.</source>
<translation>A GPU ({name}) precisa de {path}, que está em falta.</translation>
</message>
<message>
<source>The GPU ({name}) gives other results than the CPU.</source>
<translation>A GPU ({name}) dá resultados diferentes dos do CPU.</translation>
</message>
<message>
<source>The GPU ({name}) is slower than the CPU.</source>
<translation>A GPU ({name}) é mais lenta do que o CPU.</translation>
</message>
<message>
<source>The GPU ({name}) does not start: its driver or libraries are missing or too old.</source>
<translation>A GPU ({name}) não arranca: o controlador ou as bibliotecas faltam ou são antigos.</translation>
</message>
<message>
<source>The {device} failed. Use --device cpu.</source>
<translation>Falha em {device}. Tente de novo.</translation>
</message>
<message>
<source>There is no model {name_or_file}. Give an ONNX file or one of: {choices}.</source>
<translation>Não existe o modelo {name_or_file}. Indique um ficheiro ONNX ou um destes: {choices}.</translation>
</message>
<message>
<source>{path} is damaged or is not a Fireroad model. Use a file made by `fireroad train`.</source>
<translation>{path} está danificado ou não é um modelo do Fireroad. Instale de novo o Fireroad.</translation>
</message>
<message>
<source>{free:.1f} GB are free in {folder}.</source>
<translation>Há {free:.1f} GB livres em {folder}.</translation>
</message>
<message>
<source>{names} and {more} more</source>
<translation>{names} e mais {more}</translation>
</message>
<message>
<source>Mapping runs on the {device}, where the model scans {rate:.0f} km² a minute.</source>
<translation>O mapeamento usa {device}, onde o modelo analisa {rate:.0f} km² por minuto.</translation>
</message>
<message>
<source>{path} is intact, with {length} of road.</source>
<translation>{path} está intacto, com {length} de vias.</translation>
</message>
<message>
<source>The model {name} is damaged or missing. Install Fireroad again.</source>
<translation>O modelo {name} está danificado ou em falta. Instale de novo o Fireroad.</translation>
</message>
<message>
<source>The models are intact.</source>
<translation>Os modelos estão intactos.</translation>
</message>
<message>
<source>A test scene was mapped, and the route across it is right.</source>
<translation>A imagem de teste foi mapeada e a rota está certa.</translation>
</message>
<message>
<source>The route across a test scene is {found}, and should be {true}. Install Fireroad again.</source>
<translation>A rota na imagem de teste tem {found} e devia ter {true}. Instale de novo o Fireroad.</translation>
</message>
<message>
<source>Free at least {least:g} GB.</source>
<translation>Liberte pelo menos {least:g} GB.</translation>
</message>
<message>
<source>{path} has lost imagery or elevations: {files}. It still routes. Put them back.</source>
<translation>{path} perdeu imagens ou altimetria: {files}. Ainda calcula rotas. Reponha os ficheiros.</translation>
</message>
<message>
<source>{path} lacks the ground of {files}. Get good copies and map them.</source>
<translation>Falta em {path} o terreno de {files}. Obtenha cópias em bom estado e mapeie-as.</translation>
</message>
<message>
<source>No road is within {length} of {position}. Give a spot on it.</source>
<translation>Não há nenhuma via a menos de {length} de {position}. Indique um ponto sobre a via.</translation>
</message>
<message>
<source>Give a width, height, weight or grade limit from 0, which lifts it, to 1,000.</source>
<translation>Indique um limite de largura, altura, peso ou declive de 0 (sem limite) a 1000.</translation>
</message>
<message>
<source>That road has just changed. Look at it again.</source>
<translation>Essa via acabou de mudar. Veja-a de novo.</translation>
</message>
<message>
<source>No suspected gap is within {picking_reach_m:g} m of {position}. `fireroad gaps` lists them.</source>
<translation>Não há nenhuma possível ligação a menos de {picking_reach_m:g} m de {position}. Veja a lista em Corrigir.</translation>
</message>
<message>
<source>A road needs from 2 to {most:,} points.</source>
<translation>Uma via precisa de 2 a {most:,} pontos.</translation>
</message>
<message>
<source>That road would be {length} long. Check its points.</source>
<translation>Essa via teria {length}. Verifique os pontos.</translation>
</message>
<message>
<source>first point</source>
<translation>primeiro ponto</translation>
</message>
<message>
<source>The end at {position} joins no road.</source>
<translation>A ponta em {position} não liga a nenhuma via.</translation>
</message>
<message>
<source>{cause}. Check the name, the disk and its space.</source>
<translation>{cause}. Verifique o nome, o disco e o espaço livre.</translation>
</message>
<message>
<source>{path} holds no GPS positions. Use an NMEA log.</source>
<translation>{path} não tem posições GPS. Use um registo NMEA.</translation>
</message>
<message>
<source>The GPS at {port} cannot be read: {cause}. Check its cable, and close any other program that uses it.</source>
<translation>Não é possível ler o GPS em {port}: {cause}. Verifique o cabo e feche outros programas que o usem.</translation>
</message>
<message>
<source>Give one letter for each band with --bands, such as rgb or bgrn.</source>
<translation>Em Ficheiros, escreva uma letra por banda, como rgb ou bgrn, e prima Tentar de novo.</translation>
</message>
<message>
<source>{path} holds a colour table or measurements, not a photograph. Use an RGB image.</source>
<translation>{path} tem uma tabela de cores ou medições, não uma fotografia. Use uma imagem RGB.</translation>
</message>
<message>
<source>--bands {order} does not fit {path}, which has {count} band(s). It needs r, g and b once each. {remedy}</source>
<translation>A ordem {order} não serve para {path}, que tem {count} banda(s). Tem de ter r, g e b, uma vez cada. {remedy}</translation>
</message>
<message>
<source>{path} has no red, green and blue bands. Use a colour image, or --bands gray if this is a black-and-white photograph. Stack bands from separate files first, with gdalbuildvrt -separate.</source>
<translation>{path} não tem as bandas vermelha, verde e azul. Use uma imagem a cores. Se for uma fotografia a preto e branco, escreva gray na ordem das bandas, em Ficheiros, e prima Tentar de novo. Se as bandas vierem em ficheiros separados, junte-as primeiro num SIG.</translation>
</message>
<message>
<source>{path} does not name its {count} bands. {remedy}</source>
<translation>{path} não identifica as suas {count} bandas. {remedy}</translation>
</message>
<message>
<source>{path} does not exist. Check the name.</source>
<translation>{path} não existe. Verifique o nome.</translation>
</message>
<message>
<source>{path} holds no elevation files. Use {choices}.</source>
<translation>{path} não tem ficheiros de altimetria. Use {choices}.</translation>
</message>
<message>
<source>{file} is too coarse for a road's grade: its pixels are {pixel_m:,.0f} m wide. Use an elevation model of {most} m or finer.</source>
<translation>{file} não tem detalhe para calcular declives: os píxeis têm {pixel_m:,.0f} m. Use um modelo de terreno de {most} m ou melhor.</translation>
</message>
<message>
<source>{file} is a picture, not an elevation model. Use a file of heights in one band.</source>
<translation>{file} é uma imagem, não um modelo de terreno. Use um ficheiro de altitudes com uma só banda.</translation>
</message>
<message>
<source>You have no permission to read {path}. Change its permissions.</source>
<translation>Não tem permissão para ler {path}. Altere as permissões.</translation>
</message>
<message>
<source>{path} cannot be read as an image: it is damaged or of another type. Use GeoTIFF, JPEG 2000, JPEG, PNG, VRT or MBTiles.</source>
<translation>Não é possível ler {path} como imagem: está danificado ou é de outro tipo. Use GeoTIFF, JPEG 2000, JPEG, PNG, VRT ou MBTiles.</translation>
</message>
<message>
<source>{files}: skipped. If it holds imagery, unpack it or convert it to GeoTIFF.</source>
<translation>{files}: ignorado. Se tiver imagens, descompacte-o ou converta-o em GeoTIFF.</translation>
</message>
<message>
<source>{path} is empty. Copy it again from its source.</source>
<translation>{path} está vazio. Copie-o de novo da origem.</translation>
</message>
<message>
<source>Not mapped: {reason}</source>
<translation>Não mapeado: {reason}</translation>
</message>
<message>
<source>{path} was exported by Fireroad. Use the original file.</source>
<translation>{path} foi exportado pelo Fireroad. Use o ficheiro original.</translation>
</message>
<message>
<source>{path} holds no images. Fireroad reads {choices}.</source>
<translation>{path} não tem imagens. O Fireroad lê {choices}.</translation>
</message>
<message>
<source>{path} is damaged, cut short, or refers to a file that is missing. Copy it again from its source.</source>
<translation>{path} está danificado, incompleto ou depende de um ficheiro em falta. Copie-o de novo da origem.</translation>
</message>
<message>
<source>Ask the supplier for its EPSG code, and give it as --crs EPSG:CODE.</source>
<translation>Peça o código EPSG ao fornecedor, escreva-o em Ficheiros como EPSG:CÓDIGO e prima Tentar de novo.</translation>
</message>
<message>
<source>{path} does not name its coordinate system (CRS). {remedy}</source>
<translation>{path} não indica o sistema de coordenadas. {remedy}</translation>
</message>
<message>
<source>{path} has no georeferencing, so its roads cannot be placed on the ground. Use a GeoTIFF, or put its world file (.jgw, .pgw, .tfw) beside it.</source>
<translation>{path} não está georreferenciado, por isso não é possível situar as vias. Use um GeoTIFF, ou ponha o ficheiro de georreferenciação (.jgw, .pgw, .tfw) na mesma pasta.</translation>
</message>
<message>
<source>{path} has coordinates that do not fit its coordinate system ({name}). {remedy}</source>
<translation>As coordenadas de {path} não condizem com o seu sistema de coordenadas ({name}). {remedy}</translation>
</message>
<message>
<source>{path} is not orthorectified, so its roads would be misplaced. Rectify it first, for example with gdalwarp.</source>
<translation>{path} não está ortorretificado, por isso as vias ficariam fora do sítio. Peça um ortofoto ao fornecedor, ou retifique-o num SIG.</translation>
</message>
<message>
<source>The coordinate system for {path} is not understood ({text!r}). {remedy}</source>
<translation>O sistema de coordenadas de {path} não foi reconhecido ({text!r}). {remedy}</translation>
</message>
<message>
<source>Get a correctly georeferenced copy.</source>
<translation>Obtenha uma cópia bem georreferenciada.</translation>
</message>
<message>
<source>{path} refers to {name}, which is missing, damaged or on a network. Fireroad works offline: put a good copy on this computer.</source>
<translation>{path} depende de {name}, que está em falta, danificado ou na rede. O Fireroad trabalha sem rede: ponha uma cópia em bom estado neste computador.</translation>
</message>
<message>
<source>{path} is nested over {deep} deep, or joins over {most:,} files. Map the folder of its images instead.</source>
<translation>{path} tem mais de {deep} níveis ou junta mais de {most:,} ficheiros. Mapeie antes a pasta das imagens.</translation>
</message>
<message>
<source>{path} is larger than 100 MB. Map the folder of its images.</source>
<translation>{path} tem mais de 100 MB. Mapeie a pasta das imagens.</translation>
</message>
<message>
<source>{path} has no infrared band, and this model needs one. Name it with --bands, such as rgbn, or use a model without infrared.</source>
<translation>{path} não tem banda de infravermelhos, e este modelo precisa dela. Use imagens que a tenham.</translation>
</message>
<message>
<source>{files}: skipped, for want of georeferencing.</source>
<translation>{files}: ignorado, por falta de georreferenciação.</translation>
</message>
<message>
<source>{files}: skipped, as exported by Fireroad.</source>
<translation>{files}: ignorado, por ter sido exportado pelo Fireroad.</translation>
</message>
<message>
<source>{files}: --crs is not used, because the file names its own coordinate system.</source>
<translation>{files}: o sistema de coordenadas indicado não é usado, porque o ficheiro tem o seu.</translation>
</message>
<message>
<source>{files}: the band order is not stated, so {order} is assumed. --bands sets another.</source>
<translation>{files}: a ordem das bandas não é indicada, por isso assume-se {order}.</translation>
</message>
<message>
<source>{path} is too coarse to show roads: its pixels are {pixel_m:,.1f} m wide. Use imagery of {coarsest_pixel_m:g} m or finer.</source>
<translation>{path} não tem detalhe para mostrar vias: os píxeis têm {pixel_m:,.1f} m. Use imagens de {coarsest_pixel_m:g} m ou melhores.</translation>
</message>
<message>
<source>{path} covers more than {most:,} km². Map it in smaller parts.</source>
<translation>{path} cobre mais de {most:,} km². Mapeie por partes.</translation>
</message>
<message>
<source>{path} is not a kind of file that Fireroad reads. Use imagery, roads, elevations, a fire perimeter or a list of places.</source>
<translation>O Fireroad não lê ficheiros como {path}. Use imagens, vias, altimetria, um perímetro de incêndio ou uma lista de locais.</translation>
</message>
<message>
<source>{path} is not an image. Put --roads before a file of known roads.</source>
<translation>{path} não é uma imagem. Se tiver vias conhecidas, largue-o sozinho na janela.</translation>
</message>
<message>
<source>There is nothing to map. Name an image or a folder, or give --roads.</source>
<translation>Não há nada para mapear. Largue na janela uma imagem, uma pasta ou um ficheiro de vias conhecidas.</translation>
</message>
<message>
<source>No roads were found in this imagery.</source>
<translation>Não foram encontradas vias nestas imagens.</translation>
</message>
<message>
<source>GPX tracks count as inferred, since they may be walks. --driven confirms them.</source>
<translation>Os trajetos GPX contam como supostos, porque podem ter sido feitos a pé. Para os confirmar, largue-os de novo na janela e escolha «Trajeto GPS, de viatura» em Ficheiros.</translation>
</message>
<message>
<source>{path} is gone, so new roads get no grade from it.</source>
<translation>{path} desapareceu, por isso não dá o declive das vias novas.</translation>
</message>
<message>
<source>Where finer or newer imagery is mapped, {path} is not used.</source>
<translation>Onde já há imagens mais finas ou mais recentes, {path} não é usado.</translation>
</message>
<message>
<source>safe place</source>
<translation>local seguro</translation>
</message>
<message>
<source>Fire</source>
<translation>Fogo</translation>
</message>
<message>
<source>new hazard</source>
<translation>novo perigo</translation>
</message>
<message>
<source>place {name!r}</source>
<translation>local {name!r}</translation>
</message>
<message>
<source>None of these hazards is within {distance} of the map. Check the file.</source>
<translation>Nenhum destes perigos fica a menos de {distance} do mapa. Verifique o ficheiro.</translation>
</message>
<message>
<source>corner</source>
<translation>canto</translation>
</message>
<message>
<source>{cause} at {position}</source>
<translation>{cause} em {position}</translation>
</message>
<message>
<source>a one-way road at {position}</source>
<translation>uma via de sentido único em {position}</translation>
</message>
<message>
<source>a {limit} width limit</source>
<translation>um limite de largura de {limit}</translation>
</message>
<message>
<source>a {limit} height limit</source>
<translation>um limite de altura de {limit}</translation>
</message>
<message>
<source>a {limit} weight limit</source>
<translation>um limite de peso de {limit}</translation>
</message>
<message>
<source>a {limit} grade</source>
<translation>um declive de {limit}</translation>
</message>
<message>
<source>{length} looks too narrow for the {vehicle}.</source>
<translation>Em {length}, a via parece estreita demais para a {vehicle}.</translation>
</message>
<message>
<source>{length} looks too steep for the {vehicle}.</source>
<translation>Em {length}, a via parece inclinada demais para a {vehicle}.</translation>
</message>
<message>
<source>{length} is marked as closed to all traffic.</source>
<translation>Em {length}, a via consta como de trânsito proibido.</translation>
</message>
<message>
<source>a closed road</source>
<translation>uma via fechada</translation>
</message>
<message>
<source>a fixed barrier</source>
<translation>uma barreira fixa</translation>
</message>
<message>
<source>The road at the start is barred to the {vehicle} by {cause}.</source>
<translation>A via de partida está interdita à {vehicle} devido a {cause}.</translation>
</message>
<message>
<source>This map has no roads. Map imagery that shows some, or add --roads.</source>
<translation>Este mapa não tem vias. Largue na janela imagens que as mostrem, ou um ficheiro de vias conhecidas.</translation>
</message>
<message>
<source>start</source>
<translation>partida</translation>
</message>
<message>
<source>No road that the {vehicle} may use is within {length} of the start, on its side of the hazards. Try another vehicle.</source>
<translation>Não há via para a {vehicle} a menos de {length} da partida, do mesmo lado dos perigos. Tente outra viatura.</translation>
</message>
<message>
<source>NOT SAFE. No mapped road leads the {vehicle} clear of {hazard} without going deeper into it. Look for a way out on foot.</source>
<translation>NÃO É SEGURO. Nenhuma via mapeada tira a {vehicle} de {hazard} sem entrar mais no perigo. Procure uma saída a pé.</translation>
</message>
<message>
<source>NOT SAFE. The start is inside {hazard}.</source>
<translation>NÃO É SEGURO. A partida está dentro de {hazard}.</translation>
</message>
<message>
<source>The start is in the margin of {hazard}.</source>
<translation>A partida está na margem de {hazard}.</translation>
</message>
<message>
<source>{road}, heading {direction}</source>
<translation>{road}, rumo a {direction}</translation>
</message>
<message>
<source>Head {direction} on {road}.</source>
<translation>Siga para {direction} por {road}.</translation>
</message>
<message>
<source>an unconfirmed track</source>
<translation>caminho não confirmado</translation>
</message>
<message>
<source>turn right</source>
<translation>vire à direita</translation>
</message>
<message>
<source>turn left</source>
<translation>vire à esquerda</translation>
</message>
<message>
<source>stop {number}</source>
<translation>paragem {number}</translation>
</message>
<message>
<source>the drive ends</source>
<translation>fim do percurso de viatura</translation>
</message>
<message>
<source>a track</source>
<translation>caminho</translation>
</message>
<message>
<source>a road</source>
<translation>estrada</translation>
</message>
<message>
<source>at the fork keep right</source>
<translation>na bifurcação, siga pela direita</translation>
</message>
<message>
<source>at the fork keep left</source>
<translation>na bifurcação, siga pela esquerda</translation>
</message>
<message>
<source>turn sharp right</source>
<translation>faça curva apertada à direita</translation>
</message>
<message>
<source>turn sharp left</source>
<translation>faça curva apertada à esquerda</translation>
</message>
<message>
<source>at the roundabout take exit {exit} onto {way}</source>
<translation>na rotunda, saia na {exit}.ª saída para {way}</translation>
</message>
<message>
<source>After {distance}: {step}.</source>
<translation>Após {distance}: {step}.</translation>
</message>
<message>
<source>Then: {step}.</source>
<translation>Depois: {step}.</translation>
</message>
<message>
<source>{turn} to stay on {way}</source>
<translation>{turn} para continuar por {way}</translation>
</message>
<message>
<source>{turn} onto {way}</source>
<translation>{turn} para {way}</translation>
</message>
<message>
<source>turn round</source>
<translation>inverta a marcha</translation>
</message>
<message>
<source>continue on {road}</source>
<translation>continue por {road}</translation>
</message>
<message>
<source>The roads begin {length} from the start.</source>
<translation>As vias começam a {length} da partida.</translation>
</message>
<message>
<source>The minutes must be above 0 and up to {most}.</source>
<translation>Os minutos têm de ser mais de 0 e no máximo {most}.</translation>
</message>
<message>
<source>There are {count} places to rank, and it takes 1 to {most}. Mark them with `fireroad places --kind`, or give them with --from or --places.</source>
<translation>Há {count} locais para ordenar, e têm de ser de 1 a {most}. Marque-os ou remova-os em Locais.</translation>
</message>
<message>
<source>gate</source>
<translation>portão</translation>
</message>
<message>
<source>ford</source>
<translation>passagem a vau</translation>
</message>
<message>
<source>bridge of unknown capacity</source>
<translation>ponte de capacidade desconhecida</translation>
</message>
<message>
<source>junction</source>
<translation>cruzamento</translation>
</message>
<message>
<source>turning area</source>
<translation>zona de inversão</translation>
</message>
<message>
<source>{position} after {distance}</source>
<translation>{position} após {distance}</translation>
</message>
<message>
<source>NOT SAFE. No open road leads from here to a safe place or a main road.</source>
<translation>NÃO É SEGURO. Nenhuma via aberta leva daqui a um local seguro ou a uma estrada principal.</translation>
</message>
<message>
<source>Name another safe place with --to, or look for a way out on foot.</source>
<translation>Marque outro local seguro em Locais, ou procure uma saída a pé.</translation>
</message>
<message>
<source>{place} is not used: no clear road comes close to it.</source>
<translation>{place} fica de fora: nenhuma via livre chega perto.</translation>
</message>
<message>
<source>a main road</source>
<translation>estrada principal</translation>
</message>
<message>
<source>This map has no safe place and no main road. Say where it is safe with --to, or mark a place with `fireroad places --kind safe`.</source>
<translation>Este mapa não tem local seguro nem estrada principal. Marque um local seguro em Locais.</translation>
</message>
<message>
<source>Roads leave the hazard at {exits}.</source>
<translation>As vias saem do perigo em {exits}.</translation>
</message>
<message>
<source>The way is blocked by {cause}.</source>
<translation>A passagem está bloqueada devido a {cause}.</translation>
</message>
<message>
<source>No safe place can be reached, so these routes lead to a main road.</source>
<translation>Não há acesso a nenhum local seguro, por isso estas rotas levam a uma estrada principal.</translation>
</message>
<message>
<source>There is no way out on roads that were seen. These routes cross {length} of gaps, where there may be no road.</source>
<translation>Não há saída pelas vias que foram vistas. Estas rotas passam por {length} de ligações supostas, onde pode não haver via.</translation>
</message>
<message>
<source>The nearest usable road is {length} from the start.</source>
<translation>A via transitável mais próxima fica a {length} da partida.</translation>
</message>
<message>
<source>This main road is cut off from the rest. It leads only to where the map ends.</source>
<translation>Esta estrada principal está isolada das restantes. Só leva ao limite do mapa.</translation>
</message>
<message>
<source>That road is already at {place}.</source>
<translation>Essa via já está no destino: {place}.</translation>
</message>
<message>
<source>The start is already at {place}.</source>
<translation>A partida já está no destino: {place}.</translation>
</message>
<message>
<source>The two routes share {length}. There they count as one.</source>
<translation>As duas rotas têm {length} em comum. Aí contam como uma só.</translation>
</message>
<message>
<source>the main road {name}</source>
<translation>estrada principal {name}</translation>
</message>
<message>
<source>{place} is within a hazard or its margin.</source>
<translation>{place} está dentro de um perigo ou da sua margem.</translation>
</message>
<message>
<source>There is only ONE way out.</source>
<translation>Só há UMA saída.</translation>
</message>
<message>
<source>NOT SAFE. </source>
<translation>NÃO É SEGURO. </translation>
</message>
<message>
<source>unnamed road</source>
<translation>via sem nome</translation>
</message>
<message>
<source>The nearer exits lead to no safety.</source>
<translation>As saídas mais próximas não levam a local seguro.</translation>
</message>
<message>
<source>{east:.0f} {north:.0f} is not in UTM zone {zone}{band}. Give the zone, the easting and then the northing.</source>
<translation>{east:.0f} {north:.0f} não fica no fuso UTM {zone}{band}. Indique o fuso, a coordenada este e depois a norte.</translation>
</message>
<message>
<source>UTM and MGRS do not reach the poles. Use decimal degrees.</source>
<translation>UTM e MGRS não abrangem os polos. Use graus decimais.</translation>
</message>
<message>
<source>{code} needs two groups of 3 to 5 digits, both of the same length.</source>
<translation>{code} precisa de dois grupos de 3 a 5 algarismos, do mesmo tamanho.</translation>
</message>
<message>
<source>{code} is not a grid. Give degrees as LAT,LON, with no code.</source>
<translation>{code} não é uma quadrícula. Indique os graus como LAT,LON, sem código.</translation>
</message>
<message>
<source>{code} does not reach this place. Use another format.</source>
<translation>{code} não abrange este local. Use outro formato.</translation>
</message>
<message>
<source>{code} is not an MGRS square. Check its letters.</source>
<translation>{code} não é uma quadrícula MGRS. Verifique as letras.</translation>
</message>
<message>
<source>{code} is not a known coordinate system. Check the code.</source>
<translation>{code} não é um sistema de coordenadas conhecido. Verifique o código.</translation>
</message>
<message>
<source>area</source>
<translation>área</translation>
</message>
<message>
<source>perimeter</source>
<translation>perímetro</translation>
</message>
<message>
<source>hotspot</source>
<translation>ponto quente</translation>
</message>
<message>
<source>closure</source>
<translation>corte de via</translation>
</message>
<message>
<source>time unknown</source>
<translation>hora desconhecida</translation>
</message>
<message>
<source>observed {time}</source>
<translation>registo de {time}</translation>
</message>
<message>
<source>A hazard's margin must be from 0 to {most:,.0f} m.</source>
<translation>A margem de um perigo tem de ser de 0 a {most:,.0f} m.</translation>
</message>
<message>
<source>Last place to turn round: the {kind} {length} before the end, at {position}</source>
<translation>Último local para inverter a marcha: {kind}, {length} antes do fim, em {position}</translation>
</message>
<message>
<source>Stop {number}: {position}, after {length}</source>
<translation>Paragem {number}: {position}, após {length}</translation>
</message>
<message>
<source>Dead end with {length} of road behind {position}</source>
<translation>Via sem saída com {length} para lá de {position}</translation>
</message>
<message>
<source>Closest to the fire: {length} from {hazard}</source>
<translation>Ponto mais perto do fogo: a {length} de {hazard}</translation>
</message>
<message>
<source>No place to turn round is mapped on this route.</source>
<translation>Esta rota não tem nenhum local de inversão mapeado.</translation>
</message>
<message>
<source>Exit, NOT SAFE: {position}, after {inside} inside and {margin} in the margin</source>
<translation>Saída, NÃO É SEGURA: {position}, após {inside} dentro do perigo e {margin} na margem</translation>
</message>
<message>
<source>NO WAY OUT: cut off by a hazard, closure or limit</source>
<translation>SEM QUALQUER SAÍDA: isolada por perigo, corte ou limite</translation>
</message>
<message>
<source>left with ONE WAY OUT</source>
<translation>ficou com UMA SÓ SAÍDA</translation>
</message>
<message>
<source>has a turning area</source>
<translation>tem zona de inversão</translation>
</message>
<message>
<source>; then NO WAY OUT</source>
<translation>; depois SEM SAÍDA</translation>
</message>
<message>
<source>track</source>
<translation>caminho</translation>
</message>
<message>
<source>service</source>
<translation>via de serviço</translation>
</message>
<message>
<source>residential</source>
<translation>rua residencial</translation>
</message>
<message>
<source>unclassified</source>
<translation>estrada local</translation>
</message>
<message>
<source>asphalt</source>
<translation>asfalto</translation>
</message>
<message>
<source>gravel</source>
<translation>gravilha</translation>
</message>
<message>
<source>dirt</source>
<translation>terra</translation>
</message>
<message>
<source>grass</source>
<translation>erva</translation>
</message>
<message>
<source>bridge</source>
<translation>ponte</translation>
</message>
<message>
<source>tunnel</source>
<translation>túnel</translation>
</message>
<message>
<source>block</source>
<translation>obstáculo fixo</translation>
</message>
<message>
<source>No mapped road leads out of here.</source>
<translation>Nenhuma via mapeada sai daqui.</translation>
</message>
<message>
<source>Dead end: {length} of road behind a single way out.</source>
<translation>Via sem saída: {length} com um único acesso.</translation>
</message>
<message>
<source>Length</source>
<translation>Extensão</translation>
</message>
<message>
<source>Estimated width</source>
<translation>Largura estimada</translation>
</message>
<message>
<source>Steepest grade</source>
<translation>Declive máximo</translation>
</message>
<message>
<source>Model's confidence</source>
<translation>Confiança do modelo</translation>
</message>
<message>
<source>Type</source>
<translation>Tipo</translation>
</message>
<message>
<source>One-way</source>
<translation>Sentido único</translation>
</message>
<message>
<source>Width limit</source>
<translation>Limite de largura</translation>
</message>
<message>
<source>Height limit</source>
<translation>Limite de altura</translation>
</message>
<message>
<source>Weight limit</source>
<translation>Limite de peso</translation>
</message>
<message>
<source>Known grade</source>
<translation>Declive conhecido</translation>
</message>
<message>
<source>Within {hazard} or its margin.</source>
<translation>Dentro de {hazard} ou da sua margem.</translation>
</message>
<message>
<source>Barred to the {vehicle} by {cause}.</source>
<translation>Interdita à {vehicle} devido a {cause}.</translation>
</message>
<message>
<source>Yes</source>
<translation>Sim</translation>
</message>
<message>
<source>Unit</source>
<translation>Meio</translation>
</message>
<message>
<source>Water point</source>
<translation>Ponto de água</translation>
</message>
<message>
<source>Safe place</source>
<translation>Local seguro</translation>
</message>
<message>
<source>Turning area</source>
<translation>Zona de inversão</translation>
</message>
<message>
<source>Place</source>
<translation>Local</translation>
</message>
<message>
<source>Give latitude and longitude, such as 39.5561,-7.9953 or "N39 33 22 W7 59 43".</source>
<translation>Indique a latitude e a longitude, como 39.5561,-7.9953 ou "N39 33 22 W7 59 43".</translation>
</message>
<message>
<source>{word!r} is not a kind of place. Use one of: {choices}.</source>
<translation>{word!r} não é um tipo de local. Use um destes: {choices}.</translation>
</message>
<message>
<source>Did you mean {names}?</source>
<translation>Queria dizer {names}?</translation>
</message>
<message>
<source>{text!r} is not a position, or a name in this map. {remedy}</source>
<translation>{text!r} não é uma posição nem um nome deste mapa. {remedy}</translation>
</message>
<message>
<source>{count} places are named {text!r}. Give one's position: {some}.</source>
<translation>Há {count} locais com o nome {text!r}. Indique a posição de um: {some}.</translation>
</message>
<message>
<source> or </source>
<translation> ou </translation>
</message>
<message>
<source>{spelling} is not a position format. Use {choices} or EPSG:CODE.</source>
<translation>{spelling} não é um formato de posição. Use {choices} ou EPSG:CÓDIGO.</translation>
</message>
<message>
<source>{place!r} is not a position. Give latitude and longitude, such as 39.5561,-7.9953 or "N39 33 22 W7 59 43".</source>
<translation>{place!r} não é uma posição. Indique a latitude e a longitude, como 39.5561,-7.9953 ou "N39 33 22 W7 59 43".</translation>
</message>
<message>
<source>{lat}, {lon} is not on Earth. Give the latitude (up to 90) first, then the longitude (up to 180).</source>
<translation>{lat}, {lon} não fica na Terra. Indique primeiro a latitude (até 90) e depois a longitude (até 180).</translation>
</message>
<message>
<source>{length} is on roads with no mapped way out.</source>
<translation>{length} em vias sem qualquer saída mapeada.</translation>
</message>
<message>
<source>{length} is in a dead end, with a single way out.</source>
<translation>{length} em via sem saída, com um único acesso.</translation>
</message>
<message>
<source>{length} crosses gaps where no road could be seen.</source>
<translation>{length} em ligações supostas, onde não se viu nenhuma via.</translation>
</message>
<message>
<source>{length} has two ways out only if unseen gaps can be driven.</source>
<translation>Em {length}, só há duas saídas se as ligações supostas forem transitáveis.</translation>
</message>
<message>
<source>{length} is on roads that nobody has confirmed.</source>
<translation>{length} em vias que ninguém confirmou.</translation>
</message>
<message>
<source>Stop {number}</source>
<translation>Paragem {number}</translation>
</message>
<message>
<source>{place} is within {hazard} or its margin. The route stays outside.</source>
<translation>{place} está dentro de {hazard} ou da sua margem. A rota fica de fora.</translation>
</message>
<message>
<source>No mapped road leads to the target.</source>
<translation>Nenhuma via mapeada leva ao destino.</translation>
</message>
<message>
<source>It passes {length} from stop {number}.</source>
<translation>Passa a {length} da paragem {number}.</translation>
</message>
<message>
<source>The target is {distance} {direction} on foot, bearing {bearing:03} true.</source>
<translation>O destino fica a {distance} para {direction}, a pé, no azimute verdadeiro {bearing:03}.</translation>
</message>
<message>
<source>On the way: {count} x {kind}.</source>
<translation>No percurso: {count} x {kind}.</translation>
</message>
<message>
<source>The route leaves it after {length}.</source>
<translation>A rota sai de lá após {length}.</translation>
</message>
<message>
<source>The way to the target is blocked by {cause}.</source>
<translation>O acesso ao destino está bloqueado devido a {cause}.</translation>
</message>
<message>
<source>The route ends {length} from the target.</source>
<translation>A rota termina a {length} do destino.</translation>
</message>
<message>
<source>Roads that lead closer pass {length} from the start, at {position}.</source>
<translation>Há vias que chegam mais perto e passam a {length} da partida, em {position}.</translation>
</message>
<message>
<source>The target is outside the mapped ground, where tracks are unknown.</source>
<translation>O destino fica fora da área mapeada, onde não se conhecem os caminhos.</translation>
</message>
<message>
<source>The route begins {length} from the start.</source>
<translation>A rota começa a {length} da partida.</translation>
</message>
<message>
<source>The straight way on foot to the target passes through A HAZARD.</source>
<translation>A linha reta a pé até ao destino atravessa UM PERIGO.</translation>
</message>
<message>
<source>The straight way on foot to the target passes through a hazard's margin.</source>
<translation>A linha reta a pé até ao destino atravessa a margem de um perigo.</translation>
</message>
<message>
<source>This route gets as close as it can.</source>
<translation>Esta rota chega o mais perto possível.</translation>
</message>
<message>
<source>The target</source>
<translation>O destino</translation>
</message>
<message>
<source>target</source>
<translation>destino</translation>
</message>
<message>
<source>No road that can be reached from the start comes within {reach} of {position}.</source>
<translation>Nenhuma via acessível desde a partida chega a menos de {reach} de {position}.</translation>
</message>
<message>
<source>This route can have at most {most} stops. Plan it in parts.</source>
<translation>Esta rota pode ter no máximo {most} paragens. Planeie-a por partes.</translation>
</message>
<message>
<source>stop</source>
<translation>paragem</translation>
</message>
<message>
<source>NOT SAFE: the start is inside a hazard, and `fireroad escape` shows its exits.</source>
<translation>NÃO É SEGURO: a partida está dentro de um perigo. Prima Fuga, em Rota, para ver as saídas.</translation>
</message>
<message>
<source>Start from another road, or map the ground between them.</source>
<translation>Parta de outra via, ou mapeie o terreno entre as duas.</translation>
</message>
<message>
<source>{length} of it is within {hazard} or its margin.</source>
<translation>Tem {length} dentro de {hazard} ou da sua margem.</translation>
</message>
<message>
<source>It is blocked by {cause} at {position}.</source>
<translation>Está bloqueada devido a {cause} em {position}.</translation>
</message>
<message>
<source>{length} of it is no longer on a mapped road.</source>
<translation>Tem agora {length} fora das vias mapeadas.</translation>
</message>
<message>
<source>{length} of it now has no mapped way out.</source>
<translation>Tem agora {length} sem qualquer saída mapeada.</translation>
</message>
<message>
<source>{length} of it is now in a dead end.</source>
<translation>Tem agora {length} em via sem saída.</translation>
</message>
<message>
<source>Its roads no longer join at {position}.</source>
<translation>As suas vias já não se ligam em {position}.</translation>
</message>
<message>
<source>Latitude and longitude look swapped</source>
<translation>A latitude e a longitude parecem trocadas</translation>
</message>
<message>
<source>A minus sign looks wrong</source>
<translation>Um sinal de menos parece errado</translation>
</message>
<message>
<source>The latitude's sign looks wrong</source>
<translation>O sinal da latitude parece errado</translation>
</message>
<message>
<source>Both signs look wrong</source>
<translation>Os dois sinais parecem errados</translation>
</message>
<message>
<source>{slip}: did you mean {position}?</source>
<translation>{slip}: queria dizer {position}?</translation>
</message>
<message>
<source>The {role}, {position}, is {distance} from the nearest mapped road. {remedy}</source>
<translation>A posição {position} ({role}) fica a {distance} da via mapeada mais próxima. {remedy}</translation>
</message>
<message>
<source>Check the position, or map imagery that covers it.</source>
<translation>Verifique a posição, ou mapeie imagens que a cubram.</translation>
</message>
<message>
<source>light-4x4</source>
<translation>viatura ligeira 4x4</translation>
</message>
<message>
<source>There is no vehicle {vehicle}. Give a TOML file or one of: {choices}.</source>
<translation>Não existe a viatura {vehicle}. Indique um ficheiro TOML ou uma destas: {choices}.</translation>
</message>
<message>
<source>it needs {choices}, or based_on</source>
<translation>precisa de {choices}, ou de based_on</translation>
</message>
<message>
<source>speed_kmh and slope_factor must be tables</source>
<translation>speed_kmh e slope_factor têm de ser tabelas</translation>
</message>
<message>
<source>{key} is not a grade in percent, such as 10</source>
<translation>{key} não é um declive em percentagem, como 10</translation>
</message>
<message>
<source>{key} is not one of {choices}</source>
<translation>{key} não é nenhum destes: {choices}</translation>
</message>
<message>
<source>{key} must be a number above 0 and up to {most}, without quotes</source>
<translation>{key} tem de ser um número maior que 0 e até {most}, sem aspas</translation>
</message>
<message>
<source>brush-engine</source>
<translation>viatura ligeira de combate</translation>
</message>
<message>
<source>wildland-engine</source>
<translation>viatura florestal de combate</translation>
</message>
<message>
<source>water-tender</source>
<translation>viatura tanque</translation>
</message>
<message>
<source>it is larger than {most:,} bytes</source>
<translation>tem mais de {most:,} bytes</translation>
</message>
<message>
<source>{path} is not a vehicle profile: {error}. `fireroad vehicles` shows an example.</source>
<translation>{path} não é um perfil de viatura: {error}. Corrija o ficheiro, ou escolha uma viatura da lista em Rota.</translation>
</message>
<message>
<source>{path} could not be saved because the disk is full. Free some space and try again.</source>
<translation>Não foi possível guardar {path}: o disco está cheio. Liberte espaço e tente de novo.</translation>
</message>
<message>
<source>{path} already exists. Pick another name.</source>
<translation>{path} já existe. Escolha outro nome.</translation>
</message>
<message>
<source>{key} is {text!r}. It must be the pixel's size in km, such as 0.39.</source>
<translation>{key} é {text!r}. Tem de ser o tamanho do píxel em km, como 0.39.</translation>
</message>
<message>
<source>{path} holds no perimeters or hotspots. Use a file that does.</source>
<translation>{path} não tem perímetros nem pontos quentes. Use um ficheiro que os tenha.</translation>
</message>
<message>
<source>{path} has no roads on this imagery. Use a file of road lines for the same place.</source>
<translation>{path} não tem vias sobre estas imagens. Use um ficheiro de vias da mesma zona.</translation>
</message>
<message>
<source>{path} is not a Fireroad map. Use another file.</source>
<translation>{path} não é um mapa do Fireroad. Use outro ficheiro.</translation>
</message>
<message>
<source>{path} is damaged. Use a copy of the map, or map its imagery into a new file.</source>
<translation>{path} está danificado. Use uma cópia do mapa, ou mapeie as imagens para um ficheiro novo.</translation>
</message>
<message>
<source>{path} is being changed by another program. Close that program and try again.</source>
<translation>Outro programa está a alterar {path}. Feche-o e tente de novo.</translation>
</message>
<message>
<source>{path} cannot be changed because it is read-only. Copy it to another folder.</source>
<translation>Não é possível alterar {path}: é só de leitura. Copie-o para outra pasta.</translation>
</message>
<message>
<source>{path} cannot be opened. Check that you may read it and write in its folder.</source>
<translation>Não é possível abrir {path}. Verifique se o pode ler e se pode escrever na pasta.</translation>
</message>
<message>
<source>{path} could not be read or written. Check the disk and its free space.</source>
<translation>Não foi possível ler ou gravar {path}. Verifique o disco e o espaço livre.</translation>
</message>
<message>
<source>Fireroad could not combine some shapes ({error}). {path} is unchanged. Try with fewer files, and report this fault.</source>
<translation>O Fireroad não conseguiu combinar algumas formas ({error}). {path} não foi alterado. Tente com menos ficheiros e comunique esta falha.</translation>
</message>
<message>
<source>{path} does not end in {ending}. Name the map like roads{ending}.</source>
<translation>{path} não termina em {ending}. Dê ao mapa um nome como vias{ending}.</translation>
</message>
<message>
<source>The folder {parent} does not exist. Create it first.</source>
<translation>A pasta {parent} não existe. Crie-a primeiro.</translation>
</message>
<message>
<source>{path} cannot be written: it is read-only. Choose another folder.</source>
<translation>Não é possível gravar {path}: é só de leitura. Escolha outra pasta.</translation>
</message>
<message>
<source>There is no map at {path}. Check the name, or run `fireroad map`.</source>
<translation>Não há nenhum mapa em {path}. Abra outro, ou largue imagens na janela para criar um.</translation>
</message>
<message>
<source>{path} is in map format {version}, and this Fireroad reads format {format_version}. Install a newer Fireroad.</source>
<translation>{path} está no formato {version}, e este Fireroad lê o formato {format_version}. Instale um Fireroad mais recente.</translation>
</message>
<message>
<source>{path} has a road that is not a single line. Split it in a GIS.</source>
<translation>{path} tem uma via que não é uma linha única. Divida-a num SIG.</translation>
</message>
<message>
<source>{path} is damaged or is not an OpenStreetMap file. Download it again.</source>
<translation>{path} está danificado ou não é um ficheiro do OpenStreetMap. Transfira-o de novo.</translation>
</message>
<message>
<source>{path} was exported by Fireroad, so it confirms nothing and is not read back. Use the map itself, or a field GeoPackage.</source>
<translation>{path} foi exportado pelo Fireroad, por isso não confirma nada e não é importado. Use o próprio mapa, ou um GeoPackage de campo.</translation>
</message>
<message>
<source>{path} holds no points or waypoints. Use a file that does.</source>
<translation>{path} não tem pontos. Use um ficheiro que os tenha.</translation>
</message>
<message>
<source>{path} holds no road lines or tracks here. Areas and points are not roads.</source>
<translation>{path} não tem linhas de vias nem trajetos nesta zona. Áreas e pontos não são vias.</translation>
</message>
<message>
<source>{path} has several layers of lines ({choices}). Name one of them `roads`.</source>
<translation>{path} tem várias camadas de linhas ({choices}). Dê a uma delas o nome `roads`.</translation>
</message>
<message>
<source>{path} holds no drivable roads. Use a file that does.</source>
<translation>{path} não tem vias transitáveis. Use um ficheiro que as tenha.</translation>
</message>
<message>
<source>{path} is a Fireroad map, not a file of known roads. Add to it with -o.</source>
<translation>{path} é um mapa do Fireroad, não um ficheiro de vias conhecidas. Abra-o e largue depois na janela o que quer acrescentar.</translation>
</message>
<message>
<source>There is no hazard named {name!r}. `fireroad hazards` lists them.</source>
<translation>Não há nenhum perigo chamado {name!r}.</translation>
</message>
<message>
<source>There is no place named {name!r}. `fireroad places` lists them.</source>
<translation>Não há nenhum local chamado {name!r}.</translation>
</message>
<message>
<source>A saved route needs a name. Give it one.</source>
<translation>Dê um nome à rota para a guardar.</translation>
</message>
<message>
<source>{path} already has a route named {name!r}. Pick another name.</source>
<translation>{path} já tem uma rota com o nome {name!r}. Escolha outro nome.</translation>
</message>
<message>
<source>There is no saved route named {name!r}.</source>
<translation>Não há nenhuma rota guardada com o nome {name!r}.</translation>
</message>
<message>
<source>That changes nothing: the map is already so.</source>
<translation>Nada muda: o mapa já está assim.</translation>
</message>
<message>
<source>There is no edit to undo.</source>
<translation>Não há nada para anular.</translation>
</message>
<message>
<source>There is no edit to redo.</source>
<translation>Não há nada para refazer.</translation>
</message>
<message>
<source>{path} has no column titles `latitude` and `longitude`, or `position`. Add them.</source>
<translation>{path} não tem as colunas `latitude` e `longitude`, nem `position`. Acrescente esses títulos.</translation>
</message>
<message>
<source>{path} is larger than 100 MB. Keep the rows for this district.</source>
<translation>{path} tem mais de 100 MB. Deixe só as linhas deste distrito.</translation>
</message>
<message>
<source>{path} is not a text file. In the spreadsheet, save it as CSV.</source>
<translation>{path} não é um ficheiro de texto. Na folha de cálculo, guarde-o como CSV.</translation>
</message>
<message>
<source>{path} has column titles but no rows. Use another file.</source>
<translation>{path} só tem os títulos das colunas. Use outro ficheiro.</translation>
</message>
<message>
<source>{path} has two columns for `{key}`. Remove or rename one.</source>
<translation>{path} tem duas colunas para `{key}`. Remova uma ou mude-lhe o nome.</translation>
</message>
<message>
<source>{path}, line {line}, has more values than there are columns. Put a value that holds a comma in quotes.</source>
<translation>{path}, linha {line}, tem mais valores do que colunas. Ponha entre aspas os valores com vírgula.</translation>
</message>
<message>
<source>{path}, line {line_num}: {error}. Save it again.</source>
<translation>{path}, linha {line_num}: {error}. Guarde-o de novo.</translation>
</message>
<message>
<source>a date. Write it as 2026-08-31</source>
<translation>uma data. Escreva-a como 2026-08-31</translation>
</message>
<message>
<source>a time of day. Write it as 1430</source>
<translation>uma hora. Escreva-a como 1430</translation>
</message>
<message>
<source>{text!r} is not {meant}.</source>
<translation>{text!r} não é {meant}.</translation>
</message>
<message>
<source>in {text}, day and month could be either way. Write it as 2026-08-31.</source>
<translation>em {text}, o dia e o mês podem estar trocados. Escreva a data como 2026-08-31.</translation>
</message>
<message>
<source>The unfinished work on {path} was damaged. Run this again.</source>
<translation>O trabalho por concluir em {path} ficou danificado. Mapeie de novo.</translation>
</message>
<message>
<source>Another run is mapping into {path}. Wait until it ends.</source>
<translation>Já está a decorrer um mapeamento para {path}. Espere que termine.</translation>
</message>
<message>
<source>The new imagery shows {length} less road than was mapped there. The map as it was is in {path}.</source>
<translation>As novas imagens mostram menos {length} de vias do que havia no mapa. O mapa anterior está em {path}.</translation>
</message>
<message>
<source>{image} has moved, so the roads on its old ground are removed. The map as it was is in {path}.</source>
<translation>{image} mudou de posição, por isso as vias do terreno antigo foram removidas. O mapa anterior está em {path}.</translation>
</message>
<message>
<source>The elevation files give no grade for {share:.1%} of the road.</source>
<translation>A altimetria não dá o declive de {share:.1%} das vias.</translation>
</message>
<message>
<source>{name}, at {position}, no longer finds its road and stays as a hazard.</source>
<translation>{name}, em {position}, já não coincide com a sua via e fica como perigo.</translation>
</message>
<message>
<source>{path} is a folder. Name the file in it.</source>
<translation>{path} é uma pasta. Escolha o ficheiro dentro dela.</translation>
</message>
<message>
<source>There is no file {path}. Check the name.</source>
<translation>O ficheiro {path} não existe. Verifique o nome.</translation>
</message>
<message>
<source>{path} is larger than 1 GB. Cut out the district first.</source>
<translation>{path} tem mais de 1 GB. Recorte primeiro o distrito.</translation>
</message>
<message>
<source>{path} names no coordinate system. Save it with one.</source>
<translation>{path} não indica o sistema de coordenadas. Guarde-o com um.</translation>
</message>
<message>
<source>{path} names the wrong coordinate system. Save it with its own.</source>
<translation>{path} indica o sistema de coordenadas errado. Guarde-o com o correto.</translation>
</message>
<message>
<source>{path} holds {count} vector files, in {count2} places. Unpack it and name the right one.</source>
<translation>{path} tem {count} ficheiros vetoriais, em {count2} pastas. Extraia-o e escolha o certo.</translation>
</message>
<message>
<source>{path} unpacks to over 4 GB. Cut out the district first.</source>
<translation>{path} tem mais de 4 GB depois de extraído. Recorte primeiro o distrito.</translation>
</message>
<message>
<source>{path} is damaged or of another type. Use GeoPackage, a shapefile with all its files, GeoJSON, KML, GPX or, for roads, OpenStreetMap.</source>
<translation>{path} está danificado ou é de outro tipo. Use GeoPackage, shapefile com todos os ficheiros, GeoJSON, KML, GPX ou, para vias, OpenStreetMap.</translation>
</message>
<message>
<source>{path} holds only blank pixels, so its ground is not mapped.</source>
<translation>{path} só tem píxeis vazios, por isso o terreno não foi mapeado.</translation>
</message>
<message>
<source>{path} lies wholly under other imagery, which is used.</source>
<translation>{path} fica todo por baixo de outras imagens, que são as usadas.</translation>
</message>
<message>
<source>This is {area:,.0f} km² of new imagery, and one run maps up to {most:,.0f} km². Map it in parts: they join up.</source>
<translation>São {area:,.0f} km² de imagens novas, e o máximo de cada vez é {most:,.0f} km². Mapeie por partes: elas ficam ligadas.</translation>
</message>
<message>
<source>The block size must be a multiple of {tile_px}, up to {most}.</source>
<translation>O tamanho do bloco tem de ser múltiplo de {tile_px}, até {most}.</translation>
</message>
<message>
<source>--centerlines must be one of: {choices}.</source>
<translation>O método de traçar as vias tem de ser um destes: {choices}.</translation>
</message>
<message>
<source>A cluster maps on its CPUs. Leave out --device gpu.</source>
<translation>Um cluster mapeia com as CPU, não com a GPU.</translation>
</message>
<message>
<source>The GPU failed, so mapping starts again on the CPU.</source>
<translation>A GPU falhou, por isso o mapeamento recomeça na CPU.</translation>
</message>
<message>
<source>Resuming: {done} of {count} blocks were finished earlier.</source>
<translation>A retomar: {done} de {count} blocos já estavam concluídos.</translation>
</message>
<message>
<source>{done} of {count} images are mapped already, and have not changed.</source>
<translation>Imagens já mapeadas e sem alterações: {done} de {count}.</translation>
</message>
<message>
<source>1,000.5</source>
<translation>1 000,5</translation>
</message>
<message>
<source>north</source>
<translation>norte</translation>
</message>
<message>
<source>north-east</source>
<translation>nordeste</translation>
</message>
<message>
<source>east</source>
<translation>leste</translation>
</message>
<message>
<source>south-east</source>
<translation>sudeste</translation>
</message>
<message>
<source>south</source>
<translation>sul</translation>
</message>
<message>
<source>south-west</source>
<translation>sudoeste</translation>
</message>
<message>
<source>west</source>
<translation>oeste</translation>
</message>
<message>
<source>north-west</source>
<translation>noroeste</translation>
</message>
<message>
<source>{path} does not end in .png. Name the picture like roads.png.</source>
<translation>{path} não termina em .png. Dê à imagem um nome como vias.png.</translation>
</message>
<message>
<source>{path} is this map's imagery. Give the picture another name.</source>
<translation>{path} é uma das imagens deste mapa. Escolha outro nome.</translation>
</message>
<message>
<source>This map has no mapped ground to draw. Map some imagery.</source>
<translation>Este mapa não tem área mapeada para desenhar. Mapeie algumas imagens.</translation>
</message>
<message>
<source>{path} was not written because it or its drive is read-only. Choose another.</source>
<translation>{path} não foi gravado: o ficheiro ou o disco é só de leitura. Escolha outro.</translation>
</message>
<message>
<source>{path} was not written because it is too large for this drive. Export less.</source>
<translation>{path} não foi gravado: é grande demais para este disco. Exporte menos.</translation>
</message>
<message>
<source>{path} was not written because another program has it open. Close it there.</source>
<translation>{path} não foi escrito porque outro programa o tem aberto. Feche-o nesse programa.</translation>
</message>
<message>
<source>{path} was not written ({why}). Check that the drive is plugged in, and try again.</source>
<translation>{path} não foi gravado ({why}). Verifique se o disco está ligado e tente de novo.</translation>
</message>
<message>
<source>{path} is this map, or a file that it is made from. Pick another name.</source>
<translation>{path} é este mapa, ou um dos seus ficheiros de origem. Escolha outro nome.</translation>
</message>
<message>
<source>{path} was not exported from this computer, or has been changed since, so it may hold somebody's work. Pick another name.</source>
<translation>{path} não foi exportado deste computador, ou foi alterado depois, e pode ter trabalho de alguém. Escolha outro nome.</translation>
</message>
<message>
<source>Made with Fireroad, {time}.</source>
<translation>Feito com o Fireroad, {time}.</translation>
</message>
<message>
<source>Date of imagery: {date}.</source>
<translation>Data das imagens: {date}.</translation>
</message>
<message>
<source>unknown</source>
<translation>desconhecida</translation>
</message>
<message>
<source>Signed as closed to all</source>
<translation>Sinalizada como proibida a todos</translation>
</message>
<message>
<source>Gate, which may be locked</source>
<translation>Portão, que pode estar trancado</translation>
</message>
<message>
<source>Ford</source>
<translation>Passagem a vau</translation>
</message>
<message>
<source>One-way, from this line's start to its end</source>
<translation>Sentido único, do início para o fim desta linha</translation>
</message>
<message>
<source>Keep {distance} away.</source>
<translation>Mantenha {distance} de distância.</translation>
</message>
<message>
<source>NOT SAFE: {name}</source>
<translation>NÃO É SEGURA: {name}</translation>
</message>
<message>
<source>PART OF THE WAY ONLY</source>
<translation>SÓ PARTE DO PERCURSO</translation>
</message>
<message>
<source>Blocked by {cause}.</source>
<translation>Bloqueio devido a {cause}.</translation>
</message>
<message>
<source>From a road file</source>
<translation>De um ficheiro de vias</translation>
</message>
<message>
<source>NOT SAFE</source>
<translation>NÃO É SEGURA</translation>
</message>
<message>
<source>Dead end</source>
<translation>Via sem saída</translation>
</message>
<message>
<source>Leaves the map</source>
<translation>Sai do mapa</translation>
</message>
<message>
<source>The saved route {name} is no longer safe: {trouble}</source>
<translation>A rota guardada {name} já não é segura: {trouble}</translation>
</message>
<message>
<source>{name} does not name a format. End the name in one of: {choices}.</source>
<translation>{name} não indica um formato. Termine o nome com um destes: {choices}.</translation>
</message>
<message>
<source>There is no app {app}. Use one of: {choices}.</source>
<translation>Não existe a aplicação {app}. Use uma destas: {choices}.</translation>
</message>
<message>
<source>Imagery is left out: {why}</source>
<translation>As imagens ficam de fora: {why}</translation>
</message>
<message>
<source>A corridor's width must be from {least} to {most}.</source>
<translation>A largura do corredor tem de ser de {least} a {most}.</translation>
</message>
<message>
<source>There are no roads and no mapped ground to export there.</source>
<translation>Aí não há vias nem área mapeada para exportar.</translation>
</message>
<message>
<source>Field GeoPackage, with imagery</source>
<translation>GeoPackage de campo, com imagens</translation>
</message>
<message>
<source>Incident map (georeferenced PDF)</source>
<translation>Carta da ocorrência (PDF georref.)</translation>
</message>
<message>
<source>GPX routes, tracks and waypoints</source>
<translation>Rotas, trajetos e pontos GPX</translation>
</message>
<message>
<source>GPX routes, hazards and places, without roads</source>
<translation>Rotas, perigos e locais em GPX, sem vias</translation>
</message>
<message>
<source>Styled KMZ</source>
<translation>KMZ com estilos</translation>
</message>
<message>
<source>ATAK data package</source>
<translation>Pacote de dados ATAK</translation>
</message>
<message>
<source>MBTiles: roads drawn over imagery</source>
<translation>MBTiles: vias sobre as imagens</translation>
</message>
<message>
<source>GeoJSON</source>
<translation>GeoJSON</translation>
</message>
<message>
<source>OpenStreetMap XML, for routers</source>
<translation>OpenStreetMap XML, para navegação</translation>
</message>
<message>
<source>OpenStreetMap PBF, for routers</source>
<translation>OpenStreetMap PBF, para navegação</translation>
</message>
<message>
<source>Road mask (GeoTIFF)</source>
<translation>Máscara de vias (GeoTIFF)</translation>
</message>
<message>
<source>The saved route {name} is not safe.</source>
<translation>A rota guardada {name} não é segura.</translation>
</message>
<message>
<source>The saved route {name} goes only part of the way.</source>
<translation>A rota guardada {name} só faz parte do caminho.</translation>
</message>
<message>
<source>Border of roads</source>
<translation>Contorno das vias</translation>
</message>
<message>
<source>Route</source>
<translation>Rota</translation>
</message>
<message>
<source>Edge of the mapped ground</source>
<translation>Limite da área mapeada</translation>
</message>
<message>
<source>Second escape route</source>
<translation>Segunda rota de fuga</translation>
</message>
<message>
<source>Suspected gap</source>
<translation>Possível ligação</translation>
</message>
<message>
<source>Fire or hazard</source>
<translation>Fogo ou perigo</translation>
</message>
<message>
<source>Safety margin</source>
<translation>Margem de segurança</translation>
</message>
<message>
<source>Not mapped</source>
<translation>Não mapeado</translation>
</message>
<message>
<source>Confirmed road</source>
<translation>Via confirmada</translation>
</message>
<message>
<source>Seen in imagery, unconfirmed</source>
<translation>Vista na imagem, não confirmada</translation>
</message>
<message>
<source>Not seen, only guessed</source>
<translation>Não vista, apenas suposta</translation>
</message>
<message>
<source>Closed or barred</source>
<translation>Fechada ou interdita</translation>
</message>
<message>
<source>No mapped way out</source>
<translation>Isolada no mapa</translation>
</message>
<message>
<source>Route that is no longer safe</source>
<translation>Rota que já não é segura</translation>
</message>
<message>
<source>This map is too wide for one mask. Export a smaller area.</source>
<translation>Este mapa é grande demais para uma só máscara. Exporte uma área menor.</translation>
</message>
<message>
<source>Not for upload to OpenStreetMap.</source>
<translation>Não enviar para o OpenStreetMap.</translation>
</message>
<message>
<source>Barred roads and dead ends are those of the {vehicle}.</source>
<translation>As vias interditas e sem saída são as da {vehicle}.</translation>
</message>
<message>
<source>UTM zone {zone}, WGS 84. Grid squares of {step}.</source>
<translation>Fuso UTM {zone}, WGS 84. Quadrícula de {step}.</translation>
</message>
<message>
<source>Start</source>
<translation>Partida</translation>
</message>
<message>
<source>End</source>
<translation>Fim</translation>
</message>
<message>
<source>Incident map</source>
<translation>Carta da ocorrência</translation>
</message>
<message>
<source>Directions</source>
<translation>Indicações</translation>
</message>
<message>
<source>{hazard}, the latest of {count}</source>
<translation>{hazard}, o mais recente de {count}</translation>
</message>
<message>
<source>Routes</source>
<translation>Rotas</translation>
</message>
<message>
<source>{title}, continued</source>
<translation>{title}, continuação</translation>
</message>
<message>
<source>Hazards</source>
<translation>Perigos</translation>
</message>
<message>
<source>No hazard is marked</source>
<translation>Nenhum perigo marcado</translation>
</message>
<message>
<source>Continued on the next page.</source>
<translation>Continua na página seguinte.</translation>
</message>
<message>
<source>Within {minutes:g} min</source>
<translation>Até {minutes:g} min</translation>
</message>
<message>
<source>Target</source>
<translation>Destino</translation>
</message>
<message>
<source>centre</source>
<translation>centro</translation>
</message>
<message>
<source>That is more than {most} roads. Give a smaller radius.</source>
<translation>São mais de {most} vias. Indique um raio menor.</translation>
</message>
<message>
<source>This address is wrong or out of date. Scan the code on the laptop again.</source>
<translation>Este endereço está errado ou desatualizado. Leia de novo o código no portátil.</translation>
</message>
<message>
<source>The laptop cannot read the map or write the file. Check its disks.</source>
<translation>O portátil não consegue ler o mapa ou gravar o ficheiro. Verifique os discos.</translation>
</message>
<message>
<source>{name} must be a number from {least} to {most}.</source>
<translation>{name} tem de ser um número de {least} a {most}.</translation>
</message>
<message>
<source>{name} is missing.</source>
<translation>Falta {name}.</translation>
</message>
<message>
<source>Give the vehicle's dimensions, or one of: {choices}.</source>
<translation>Indique as dimensões da viatura, ou uma destas: {choices}.</translation>
</message>
<message>
<source>{name} is unknown or repeated. Use: {choices}.</source>
<translation>{name} é desconhecido ou está repetido. Use: {choices}.</translation>
</message>
<message>
<source>{name} is too long.</source>
<translation>{name} é longo demais.</translation>
</message>
<message>
<source>vehicle</source>
<translation>viatura</translation>
</message>
<message>
<source>The map is being changed. Try again in a minute.</source>
<translation>O mapa está a ser alterado. Tente de novo daqui a um minuto.</translation>
</message>
<message>
<source>Sharing has stopped.</source>
<translation>A partilha terminou.</translation>
</message>
<message>
<source>This file is too large for Wi-Fi. Export a smaller area on the laptop.</source>
<translation>Este ficheiro é grande demais para o Wi-Fi. Exporte uma área menor no portátil.</translation>
</message>
<message>
<source>Port {port} is in use or not allowed. Choose another.</source>
<translation>A porta {port} está ocupada ou não é permitida. Escolha outra.</translation>
</message>
<message>
<source>Saved routes</source>
<translation>Rotas guardadas</translation>
</message>
<message>
<source>Legend</source>
<translation>Legenda</translation>
</message>
<message>
<source>Downloads</source>
<translation>Transferências</translation>
</message>
<message>
<source>Vehicle</source>
<translation>Viatura</translation>
</message>
<message>
<source>Start here</source>
<translation>Partir daqui</translation>
</message>
<message>
<source>Go here</source>
<translation>Ir para aqui</translation>
</message>
<message>
<source>Cancel</source>
<translation>Cancelar</translation>
</message>
<message>
<source>Zoom in</source>
<translation>Aproximar</translation>
</message>
<message>
<source>Zoom out</source>
<translation>Afastar</translation>
</message>
<message>
<source>Whole map</source>
<translation>Mapa todo</translation>
</message>
<message>
<source>Position or name</source>
<translation>Posição ou nome</translation>
</message>
<message>
<source>Where are you? Tap the map, pick your unit or type a position.</source>
<translation>Onde está? Toque no mapa, escolha o seu meio ou escreva uma posição.</translation>
</message>
<message>
<source>Tap the map where you must go.</source>
<translation>Toque no mapa para indicar o destino.</translation>
</message>
<message>
<source>Please wait…</source>
<translation>Aguarde…</translation>
</message>
<message>
<source>None is marked.</source>
<translation>Nada marcado.</translation>
</message>
<message>
<source>Zoom in to see all the roads.</source>
<translation>Aproxime para ver todas as vias.</translation>
</message>
<message>
<source>Up to date at {time}</source>
<translation>Atualizado: {time}</translation>
</message>
<message>
<source>NO CONNECTION. Hazards and routes are as of {time}.</source>
<translation>SEM LIGAÇÃO. Última atualização de perigos e rotas: {time}.</translation>
</message>
<message>
<source>The laptop does not answer. Move closer to its Wi-Fi.</source>
<translation>O portátil não responde. Aproxime-se do Wi-Fi dele.</translation>
</message>
<message>
<source>THE HAZARDS HAVE CHANGED. Check your route.</source>
<translation>OS PERIGOS MUDARAM. Verifique a sua rota.</translation>
</message>
<message>
<source>YOUR ROUTE HAS CHANGED. Check it.</source>
<translation>A SUA ROTA MUDOU. Verifique-a.</translation>
</message>
<message>
<source>Planned at {time}</source>
<translation>Planeada: {time}</translation>
</message>
<message>
<source>Imagery of {date}</source>
<translation>Imagens de {date}</translation>
</message>
<message>
<source>A downloaded file does not show later hazards.</source>
<translation>Um ficheiro transferido não mostra os perigos marcados depois.</translation>
</message>
<message>
<source>There is nothing to draw here. Choose a larger area.</source>
<translation>Aqui não há nada para desenhar. Escolha uma área maior.</translation>
</message>
<message>
<source>Edge of this export</source>
<translation>Limite desta exportação</translation>
</message>
<message>
<source>Mapping was stopped. It goes on from there if you start it again.</source>
<translation>O mapeamento foi interrompido. Se o iniciar de novo, continua onde ficou.</translation>
</message>
<message>
<source>Mapping…</source>
<translation>A mapear…</translation>
</message>
<message>
<source>The map is ready, and saved. Click the fire to plan a route.</source>
<translation>O mapa está pronto e guardado. Clique no fogo para planear uma rota.</translation>
</message>
<message>
<source>No route</source>
<translation>Sem rota</translation>
</message>
<message>
<source>{figures}, to {place}</source>
<translation>{figures}; destino: {place}</translation>
</message>
<message>
<source>Escape routes</source>
<translation>Rotas de fuga</translation>
</message>
<message>
<source>Within {time}: {length} of road, {unconfirmed} of it unconfirmed.</source>
<translation>Em {time}: {length} de vias, com {unconfirmed} por confirmar.</translation>
</message>
<message>
<source>Within reach</source>
<translation>Ao alcance</translation>
</message>
<message>
<source>Units, quickest first</source>
<translation>Meios mais rápidos</translation>
</message>
<message>
<source>Water, nearest first</source>
<translation>Água mais próxima</translation>
</message>
<message>
<source>The GPS has no fix. The start is where the vehicle WAS.</source>
<translation>O GPS não tem posição. A partida é onde a viatura ESTAVA.</translation>
</message>
<message>
<source>Climb: {height}</source>
<translation>Subida: {height}</translation>
</message>
<message>
<source>the fire marker</source>
<translation>marcador do fogo</translation>
</message>
<message>
<source>None is marked yet. Mark them under Places.</source>
<translation>Ainda não há nenhum. Marque-os em Locais.</translation>
</message>
<message>
<source>Places</source>
<translation>Locais</translation>
</message>
<message>
<source>Imagery</source>
<translation>Imagens</translation>
</message>
<message>
<source>Saved route</source>
<translation>Rota guardada</translation>
</message>
<message>
<source>Map</source>
<translation>Mapa</translation>
</message>
<message>
<source>IN HAZARD: {name}</source>
<translation>EM PERIGO: {name}</translation>
</message>
<message>
<source>N</source>
<translation>N</translation>
</message>
<message>
<source>Last known position</source>
<translation>Última posição conhecida</translation>
</message>
<message>
<source>Check before leaving</source>
<translation>Verificar antes de partir</translation>
</message>
<message>
<source>Findings</source>
<translation>Resultados</translation>
</message>
<message>
<source>Checking…</source>
<translation>A verificar…</translation>
</message>
<message>
<source>Ready to leave</source>
<translation>Pronto para partir</translation>
</message>
<message>
<source>Something needs your attention</source>
<translation>Há algo a resolver</translation>
</message>
<message>
<source>Close</source>
<translation>Fechar</translation>
</message>
<message>
<source>a drawn track</source>
<translation>um caminho desenhado</translation>
</message>
<message>
<source>a split road</source>
<translation>uma via dividida</translation>
</message>
<message>
<source>a confirmed road</source>
<translation>uma via confirmada</translation>
</message>
<message>
<source>an accepted gap</source>
<translation>uma ligação aceite</translation>
</message>
<message>
<source>a crew's corrections</source>
<translation>correções de uma equipa</translation>
</message>
<message>
<source>Undone: {edit}.</source>
<translation>Anulou: {edit}.</translation>
</message>
<message>
<source>Done again: {edit}.</source>
<translation>Refez: {edit}.</translation>
</message>
<message>
<source>a change</source>
<translation>uma alteração</translation>
</message>
<message>
<source>Undo</source>
<translation>Anular</translation>
</message>
<message>
<source>Redo</source>
<translation>Refazer</translation>
</message>
<message>
<source>Progress</source>
<translation>Progresso</translation>
</message>
<message>
<source>The job stopped early, perhaps for want of memory. Try again.</source>
<translation>A tarefa parou a meio, talvez por falta de memória. Tente de novo.</translation>
</message>
<message>
<source>{job} About {time} left.</source>
<translation>{job} Falta cerca de {time}.</translation>
</message>
<message>
<source>Write a plain number, such as 3.5, 3,5 or 26000.</source>
<translation>Escreva só o número, como 3,5 ou 26000.</translation>
</message>
<message>
<source>Save</source>
<translation>Guardar</translation>
</message>
<message>
<source>Limits</source>
<translation>Limites</translation>
</message>
<message>
<source>None</source>
<translation>Nenhum</translation>
</message>
<message>
<source>Correct</source>
<translation>Corrigir</translation>
</message>
<message>
<source>Saved</source>
<translation>Gravadas</translation>
</message>
<message>
<source>Files</source>
<translation>Ficheiros</translation>
</message>
<message>
<source>Export</source>
<translation>Exportar</translation>
</message>
<message>
<source>Share</source>
<translation>Partilhar</translation>
</message>
<message>
<source>Changes cannot be saved: this map is read-only, or its drive is gone. Use Menu, Save a copy.</source>
<translation>As alterações não podem ser guardadas: este mapa é só de leitura, ou a unidade foi retirada. Use Menu, Guardar uma cópia.</translation>
</message>
<message>
<source>Menu</source>
<translation>Menu</translation>
</message>
<message>
<source>Legend and layers</source>
<translation>Legenda e camadas</translation>
</message>
<message>
<source>Copy the position</source>
<translation>Copiar a posição</translation>
</message>
<message>
<source>Shared with tablets</source>
<translation>Partilhado com tablets</translation>
</message>
<message>
<source>Show the whole map</source>
<translation>Mostrar o mapa todo</translation>
</message>
<message>
<source>Every change is saved as it is made</source>
<translation>Cada alteração fica logo guardada</translation>
</message>
<message>
<source>Degrees</source>
<translation>Graus</translation>
</message>
<message>
<source>Minutes</source>
<translation>Minutos</translation>
</message>
<message>
<source>Seconds</source>
<translation>Segundos</translation>
</message>
<message>
<source>Show the log file</source>
<translation>Mostrar o ficheiro de registo</translation>
</message>
<message>
<source>Positions</source>
<translation>Posições</translation>
</message>
<message>
<source>Units of length</source>
<translation>Unidades de distância</translation>
</message>
<message>
<source>Metres and kilometres</source>
<translation>Metros e quilómetros</translation>
</message>
<message>
<source>Feet and miles</source>
<translation>Pés e milhas</translation>
</message>
<message>
<source>Dismiss</source>
<translation>Dispensar</translation>
</message>
<message>
<source>Follow my position</source>
<translation>Seguir a minha posição</translation>
</message>
<message>
<source>Replay a log…</source>
<translation>Reproduzir um registo…</translation>
</message>
<message>
<source>Turn the GPS off</source>
<translation>Desligar o GPS</translation>
</message>
<message>
<source>Your position: {danger}</source>
<translation>A sua posição: {danger}</translation>
</message>
<message>
<source>No receiver is plugged in</source>
<translation>Nenhum recetor ligado</translation>
</message>
<message>
<source>{length} long, {likelihood:.0%} likely</source>
<translation>{length}, probabilidade de {likelihood:.0%}</translation>
</message>
<message>
<source>Gives {length} of road another way out</source>
<translation>Dá outra saída a {length} de vias</translation>
</message>
<message>
<source>Click along the track. It snaps to the roads that it meets.</source>
<translation>Clique ao longo do caminho. Ele liga-se às vias que encontra.</translation>
</message>
<message>
<source>Road (A)</source>
<translation>Há via (A)</translation>
</message>
<message>
<source>No road (R)</source>
<translation>Não há (R)</translation>
</message>
<message>
<source>Show the next gap (N)</source>
<translation>Ligação seguinte (N)</translation>
</message>
<message>
<source>The track is saved.</source>
<translation>O caminho foi guardado.</translation>
</message>
<message>
<source>Suspected gaps to review: {count}</source>
<translation>Possíveis ligações a rever: {count}</translation>
</message>
<message>
<source>Suspected gaps</source>
<translation>Possíveis ligações</translation>
</message>
<message>
<source>The gap is now a road.</source>
<translation>A ligação é agora uma via.</translation>
</message>
<message>
<source>The gap stays open.</source>
<translation>As vias ficam sem ligação.</translation>
</message>
<message>
<source>Draw a missing track</source>
<translation>Desenhar caminho em falta</translation>
</message>
<message>
<source>Click a road to confirm, reshape or delete it, or to set its limits.</source>
<translation>Clique numa via para a confirmar, ajustar, apagar ou limitar.</translation>
</message>
<message>
<source>Is there a road?</source>
<translation>Há aqui uma via?</translation>
</message>
<message>
<source>{format}: about {size}.</source>
<translation>{format}: cerca de {size}.</translation>
</message>
<message>
<source>App</source>
<translation>Aplicação</translation>
</message>
<message>
<source>Area</source>
<translation>Área</translation>
</message>
<message>
<source>Credit</source>
<translation>Créditos</translation>
</message>
<message>
<source>Credit for the imagery, if any</source>
<translation>Créditos das imagens, se houver</translation>
</message>
<message>
<source>Export now</source>
<translation>Exportar agora</translation>
</message>
<message>
<source>Export to</source>
<translation>Exportar para</translation>
</message>
<message>
<source>Exporting…</source>
<translation>A exportar…</translation>
</message>
<message>
<source>Written: {path}</source>
<translation>Gravado: {path}</translation>
</message>
<message>
<source>The export is complete.</source>
<translation>Exportação concluída.</translation>
</message>
<message>
<source>The whole map</source>
<translation>O mapa todo</translation>
</message>
<message>
<source>What is on the screen</source>
<translation>O que está no ecrã</translation>
</message>
<message>
<source>Along the route</source>
<translation>Ao longo da rota</translation>
</message>
<message>
<source>To {path}</source>
<translation>Para {path}</translation>
</message>
<message>
<source>Plan a route first.</source>
<translation>Planeie primeiro uma rota.</translation>
</message>
<message>
<source>Only {size} is free there.</source>
<translation>Espaço livre aí: só {size}.</translation>
</message>
<message>
<source>Only saved routes are exported. Save yours under Route.</source>
<translation>Só se exportam rotas guardadas. Guarde a sua em Rota.</translation>
</message>
<message>
<source>For a tablet or paper</source>
<translation>Para tablet ou papel</translation>
</message>
<message>
<source>Which app does the crew use?</source>
<translation>Que aplicação usa a equipa?</translation>
</message>
<message>
<source>Drive or folder…</source>
<translation>Disco ou pasta…</translation>
</message>
<message>
<source>Elevations</source>
<translation>Altimetria</translation>
</message>
<message>
<source>Roads, or a fire? Say which</source>
<translation>Vias ou fogo? Escolha</translation>
</message>
<message>
<source>Known roads</source>
<translation>Vias conhecidas</translation>
</message>
<message>
<source>GPS track, perhaps walked</source>
<translation>Trajeto GPS, talvez a pé</translation>
</message>
<message>
<source>GPS track, driven</source>
<translation>Trajeto GPS, de viatura</translation>
</message>
<message>
<source>A crew's corrections</source>
<translation>Correções de uma equipa</translation>
</message>
<message>
<source>Cannot be used</source>
<translation>Não pode ser usado</translation>
</message>
<message>
<source>What this file is</source>
<translation>O que é este ficheiro</translation>
</message>
<message>
<source>Remove</source>
<translation>Remover</translation>
</message>
<message>
<source>Coordinate system</source>
<translation>Sistema de coordenadas</translation>
</message>
<message>
<source>Coordinate system, such as EPSG:3763</source>
<translation>Sistema de coordenadas, ex.: EPSG:3763</translation>
</message>
<message>
<source>Band order</source>
<translation>Ordem das bandas</translation>
</message>
<message>
<source>Band order, such as rgb or gray</source>
<translation>Ordem das bandas, ex.: rgb ou gray</translation>
</message>
<message>
<source>Find the roads</source>
<translation>Detetar as vias</translation>
</message>
<message>
<source>Save the map as</source>
<translation>Guardar o mapa como</translation>
</message>
<message>
<source>Change…</source>
<translation>Alterar…</translation>
</message>
<message>
<source>Add to the map</source>
<translation>Juntar ao mapa</translation>
</message>
<message>
<source>Saved as {path}</source>
<translation>Guardado como {path}</translation>
</message>
<message>
<source>Try again</source>
<translation>Tentar de novo</translation>
</message>
<message>
<source>Drop imagery, roads, elevations or a crew's corrections here.</source>
<translation>Largue aqui imagens, vias, altimetria ou correções de uma equipa.</translation>
</message>
<message>
<source>Add files…</source>
<translation>Juntar ficheiros…</translation>
</message>
<message>
<source>Add a folder…</source>
<translation>Juntar pasta…</translation>
</message>
<message>
<source>The fire is saved. Routes keep clear of it.</source>
<translation>O fogo foi guardado. As rotas evitam-no.</translation>
</message>
<message>
<source>margin {length}</source>
<translation>margem de {length}</translation>
</message>
<message>
<source>Click around the fire's edge.</source>
<translation>Clique à volta do perímetro do fogo.</translation>
</message>
<message>
<source>Dead ends</source>
<translation>Vias sem saída</translation>
</message>
<message>
<source>Removed. Undo brings it back.</source>
<translation>Removido. Anular repõe-no.</translation>
</message>
<message>
<source>Import a perimeter or hotspots</source>
<translation>Importar um perímetro ou pontos quentes</translation>
</message>
<message>
<source>Click the road to close.</source>
<translation>Clique na via a fechar.</translation>
</message>
<message>
<source>Dead end, {length}</source>
<translation>Via sem saída, {length}</translation>
</message>
<message>
<source>Cut off, {length}</source>
<translation>Via isolada, {length}</translation>
</message>
<message>
<source>Keep {length} from a new fire</source>
<translation>Margem de um novo fogo: {length}</translation>
</message>
<message>
<source>The road is open.</source>
<translation>A via foi aberta.</translation>
</message>
<message>
<source>Draw the fire</source>
<translation>Desenhar o fogo</translation>
</message>
<message>
<source>Cut off, and dead ends</source>
<translation>Vias isoladas e sem saída</translation>
</message>
<message>
<source>{path} holds no fire near this map. Check the file.</source>
<translation>{path} não tem nenhum fogo perto deste mapa. Verifique o ficheiro.</translation>
</message>
<message>
<source>The road is closed.</source>
<translation>A via foi fechada.</translation>
</message>
<message>
<source>No road is there. Click on the road's line.</source>
<translation>Aí não há via. Clique na linha da via.</translation>
</message>
<message>
<source>Import…</source>
<translation>Importar…</translation>
</message>
<message>
<source>Close a road</source>
<translation>Fechar via</translation>
</message>
<message>
<source>Hazards and closed roads</source>
<translation>Perigos e vias cortadas</translation>
</message>
<message>
<source>Closed road</source>
<translation>Via cortada</translation>
</message>
<message>
<source>Name</source>
<translation>Nome</translation>
</message>
<message>
<source>Name of the next place, if any</source>
<translation>Nome do próximo local (opcional)</translation>
</message>
<message>
<source>Import a list of places</source>
<translation>Importar uma lista de locais</translation>
</message>
<message>
<source>The places are saved.</source>
<translation>Os locais foram guardados.</translation>
</message>
<message>
<source>Click the place on the map.</source>
<translation>Clique no local, no mapa.</translation>
</message>
<message>
<source>The place is saved.</source>
<translation>O local foi guardado.</translation>
</message>
<message>
<source>Mark a place</source>
<translation>Marcar um local</translation>
</message>
<message>
<source>Elevation profile</source>
<translation>Perfil de altitude</translation>
</message>
<message>
<source>Show all</source>
<translation>Mostrar tudo</translation>
</message>
<message>
<source>Click the fire on the map, or type its position above.</source>
<translation>Clique no fogo, no mapa, ou escreva a posição acima.</translation>
</message>
<message>
<source>Click where the crew starts, type it above, or use the GPS.</source>
<translation>Clique no ponto de partida da equipa, escreva-o acima ou use o GPS.</translation>
</message>
<message>
<source>Start (GPS)</source>
<translation>Partida (GPS)</translation>
</message>
<message>
<source>Start (OLD GPS position)</source>
<translation>Partida (posição GPS ANTIGA)</translation>
</message>
<message>
<source>Escape</source>
<translation>Fuga</translation>
</message>
<message>
<source>Reach</source>
<translation>Alcance</translation>
</message>
<message>
<source>Units</source>
<translation>Meios</translation>
</message>
<message>
<source>Water</source>
<translation>Água</translation>
</message>
<message>
<source>Own profile…</source>
<translation>Perfil próprio…</translation>
</message>
<message>
<source>Warnings and directions</source>
<translation>Avisos e indicações</translation>
</message>
<message>
<source>Click the stop on the map.</source>
<translation>Clique no local da paragem, no mapa.</translation>
</message>
<message>
<source>Save the route</source>
<translation>Guardar a rota</translation>
</message>
<message>
<source>The fire: position or name</source>
<translation>Fogo: posição ou nome</translation>
</message>
<message>
<source>The start: position or name</source>
<translation>Partida: posição ou nome</translation>
</message>
<message>
<source>Your route: {trouble}</source>
<translation>A sua rota: {trouble}</translation>
</message>
<message>
<source>There is no GPS fix. Choose a receiver at the bottom right, or click the start.</source>
<translation>Não há posição GPS. Escolha um recetor em baixo, à direita, ou clique no ponto de partida.</translation>
</message>
<message>
<source>It was planned for {name}. Choose that vehicle.</source>
<translation>Foi planeada para: {name}. Escolha essa viatura.</translation>
</message>
<message>
<source>Where is the fire?</source>
<translation>Onde é o fogo?</translation>
</message>
<message>
<source>Where is the crew?</source>
<translation>Onde está a equipa?</translation>
</message>
<message>
<source>The route is saved.</source>
<translation>A rota foi guardada.</translation>
</message>
<message>
<source>Place the fire</source>
<translation>Marcar o fogo</translation>
</message>
<message>
<source>Clear the route</source>
<translation>Limpar a rota</translation>
</message>
<message>
<source>Place the start</source>
<translation>Marcar a partida</translation>
</message>
<message>
<source>Start at my position</source>
<translation>Partir da minha posição</translation>
</message>
<message>
<source>Add stop</source>
<translation>Paragem</translation>
</message>
<message>
<source>The saved route</source>
<translation>A rota guardada</translation>
</message>
<message>
<source>The saved route {name!r} is NO LONGER SAFE.</source>
<translation>A rota guardada {name!r} JÁ NÃO É SEGURA.</translation>
</message>
<message>
<source>NO LONGER SAFE</source>
<translation>JÁ NÃO É SEGURA</translation>
</message>
<message>
<source>Plan it again</source>
<translation>Planear de novo</translation>
</message>
<message>
<source>Pick a route to see it.</source>
<translation>Escolha uma rota para a ver.</translation>
</message>
<message>
<source>Plan a route, and press Save.</source>
<translation>Planeie uma rota e prima Guardar.</translation>
</message>
<message>
<source>As planned at {time}</source>
<translation>Tal como planeada: {time}</translation>
</message>
<message>
<source>A tablet on this laptop's Wi-Fi scans the code, and sees the map with your latest hazards. It can change nothing.</source>
<translation>Um tablet no Wi-Fi deste portátil lê o código e vê o mapa com os perigos mais recentes. Não pode alterar nada.</translation>
</message>
<message>
<source>Start sharing</source>
<translation>Iniciar a partilha</translation>
</message>
<message>
<source>QR code</source>
<translation>Código QR</translation>
</message>
<message>
<source>Network</source>
<translation>Rede</translation>
</message>
<message>
<source>Stop sharing</source>
<translation>Parar a partilha</translation>
</message>
<message>
<source>Network {address}</source>
<translation>Rede {address}</translation>
</message>
<message>
<source>Share with tablets</source>
<translation>Partilhar com tablets</translation>
</message>
<message>
<source>Working…</source>
<translation>A calcular…</translation>
</message>
<message>
<source>Done</source>
<translation>Concluir</translation>
</message>
<message>
<source>Back</source>
<translation>Recuar</translation>
</message>
<message>
<source>Finish or cancel the drawing first.</source>
<translation>Termine ou cancele primeiro o desenho.</translation>
</message>
<message>
<source>GPS is off</source>
<translation>GPS desligado</translation>
</message>
<message>
<source>GPS: no fix yet</source>
<translation>GPS: ainda sem posição</translation>
</message>
<message>
<source>GPS: good fix</source>
<translation>GPS: boa posição</translation>
</message>
<message>
<source>GPS IS SILENT: the position is old</source>
<translation>O GPS NÃO RESPONDE: posição antiga</translation>
</message>
<message>
<source>GPS FIX LOST: the position is old</source>
<translation>SINAL GPS PERDIDO: posição antiga</translation>
</message>
<message>
<source>REPLAY. {state}</source>
<translation>REPRODUÇÃO. {state}</translation>
</message>
<message>
<source>Search</source>
<translation>Procurar</translation>
</message>
<message>
<source>Search a name or position (Ctrl+F)</source>
<translation>Procurar nome ou posição (Ctrl+F)</translation>
</message>
<message>
<source>Found</source>
<translation>Encontrado</translation>
</message>
<message>
<source>Another map was being opened, so nothing was changed.</source>
<translation>Estava a abrir outro mapa, por isso nada foi alterado.</translation>
</message>
<message>
<source>Close road</source>
<translation>Fechar via</translation>
</message>
<message>
<source>Open road</source>
<translation>Abrir via</translation>
</message>
<message>
<source>Confirm</source>
<translation>Confirmar</translation>
</message>
<message>
<source>Copy {position}</source>
<translation>Copiar {position}</translation>
</message>
<message>
<source>Drag the points. A click adds one.</source>
<translation>Arraste os pontos. Um clique acrescenta outro.</translation>
</message>
<message>
<source>The road is confirmed.</source>
<translation>A via foi confirmada.</translation>
</message>
<message>
<source>No road is mapped here</source>
<translation>Aqui não há via mapeada</translation>
</message>
<message>
<source>Reshape</source>
<translation>Ajustar</translation>
</message>
<message>
<source>Delete</source>
<translation>Apagar</translation>
</message>
<message>
<source>Fire here</source>
<translation>Fogo aqui</translation>
</message>
<message>
<source>The limits are saved.</source>
<translation>Os limites foram guardados.</translation>
</message>
<message>
<source>None yet.</source>
<translation>Ainda nenhum.</translation>
</message>
<message>
<source>Go on with the unfinished map</source>
<translation>Continuar o mapa por terminar</translation>
</message>
<message>
<source>Settings</source>
<translation>Definições</translation>
</message>
<message>
<source>Recent maps</source>
<translation>Mapas recentes</translation>
</message>
<message>
<source>Finds the tracks to a fire, with no network.</source>
<translation>Encontra os caminhos até ao fogo, sem rede.</translation>
</message>
<message>
<source>Drop imagery here</source>
<translation>Largue aqui as imagens</translation>
</message>
<message>
<source>Images or a folder of them, with road and elevation files if you have any. Or a map.</source>
<translation>Imagens ou uma pasta de imagens, com ficheiros de vias e altimetria, se os tiver. Ou um mapa.</translation>
</message>
<message>
<source>Open…</source>
<translation>Abrir…</translation>
</message>
<message>
<source>Try the demo</source>
<translation>Ver a demonstração</translation>
</message>
<message>
<source>That failed, through a fault in Fireroad. What was saved is safe. The detail is in {path}.</source>
<translation>Falhou devido a um erro do Fireroad. O que estava guardado não se perdeu. Os detalhes estão em {path}.</translation>
</message>
<message>
<source>There are more than this list shows.</source>
<translation>Há mais do que esta lista mostra.</translation>
</message>
<message>
<source>Stop and quit</source>
<translation>Parar e sair</translation>
</message>
<message>
<source>Mapping is under way. Wait for it, or cancel it.</source>
<translation>Está a decorrer um mapeamento. Aguarde ou cancele-o.</translation>
</message>
<message>
<source>Tablets are using this map. Stop sharing first.</source>
<translation>Há tablets a usar este mapa. Pare primeiro a partilha.</translation>
</message>
<message>
<source>Opening {name}…</source>
<translation>A abrir {name}…</translation>
</message>
<message>
<source>Save a copy…</source>
<translation>Guardar uma cópia…</translation>
</message>
<message>
<source>Mapping, exporting or sharing is under way. Stop it?</source>
<translation>Está a decorrer um mapeamento, exportação ou partilha. Quer parar?</translation>
</message>
<message>
<source>Keep going</source>
<translation>Continuar</translation>
</message>
<message>
<source>Close this map</source>
<translation>Fechar este mapa</translation>
</message>
<message>
<source>Day or night</source>
<translation>Dia ou noite</translation>
</message>
<message>
<source>The language changes when Fireroad is next started.</source>
<translation>O idioma muda quando voltar a abrir o Fireroad.</translation>
</message>
<message>
<source>Copied {position}</source>
<translation>Copiado: {position}</translation>
</message>
<message>
<source>Some imagery cannot be shown. Roads and routes still work. {cause}</source>
<translation>Não é possível mostrar algumas imagens. As vias e as rotas continuam a funcionar. {cause}</translation>
</message>
</context>
</TS>