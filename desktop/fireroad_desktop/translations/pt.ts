<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="pt">
<context>
<name>fireroad</name>
<message>
<source>{path} is neither a field GeoPackage that was exported from this map nor a GPX track. Give the file that the crew brought back.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} holds no recorded track: a planned one confirms nothing. Give the track that the crew's receiver recorded.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} has a hazard whose margin is not a number. Correct it.</source>
<translation type="unfinished" />
</message>
<message>
<source>Added {length} of road at {position}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Moved {length} of road at {position}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Closed {length} of road at {position}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Set a limit on {length} of road at {position}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Left alone: a new road at {position}. You changed the road there ({edit}).</source>
<translation type="unfinished" />
</message>
<message>
<source>Left alone: a road confirmed at {position}. You changed it ({edit}).</source>
<translation type="unfinished" />
</message>
<message>
<source>Left alone: a road moved at {position}. You changed it ({edit}).</source>
<translation type="unfinished" />
</message>
<message>
<source>Left alone: the crew's closure at {position}. You changed it since ({edit}).</source>
<translation type="unfinished" />
</message>
<message>
<source>Left alone: the crew's limit at {position}. You changed it since ({edit}).</source>
<translation type="unfinished" />
</message>
<message>
<source>Nothing was added from {name}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Nothing in {path} is within {distance} of this map. Check that it is the right file, and the right map.</source>
<translation type="unfinished" />
</message>
<message>
<source>Confirmed {length} of road.</source>
<translation type="unfinished" />
</message>
<message>
<source>And {count} more.</source>
<translation type="unfinished" />
</message>
<message>
<source>Left alone: {name} at {position}, which is far from this map.</source>
<translation type="unfinished" />
</message>
<message>
<source>Left alone: the crew removed or shrank {name} at {position}. It is still marked.</source>
<translation type="unfinished" />
</message>
<message>
<source>Left alone: {name} at {position}. It was changed here in the meantime.</source>
<translation type="unfinished" />
</message>
<message>
<source>Added the hazard {hazard}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Marked {name} at {position}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Left alone: the crew removed the road at {position}. Delete it if that is right.</source>
<translation type="unfinished" />
</message>
<message>
<source>Left alone: the crew lifted a closure or limit at {position}. It still holds here.</source>
<translation type="unfinished" />
</message>
<message>
<source>Left alone: the crew set {fields} on the road at {position}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Left alone: the crew's line at {position}. Draw it here if it is right.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path}: road {number} has {value!r} as its {field}. Give a number from 0 to 1,000, or leave it empty.</source>
<translation type="unfinished" />
</message>
<message>
<source>Left alone: the track follows a closed road at {position}. It is still closed.</source>
<translation type="unfinished" />
</message>
<message>
<source>Left alone: {length} of the track, which was walked or not well recorded.</source>
<translation type="unfinished" />
</message>
<message>
<source>Left alone: {length} of the track, which lies beyond this map.</source>
<translation type="unfinished" />
</message>
<message>
<source>A worker cannot read {path}, or has another file of that name. Share the imagery with every worker under the same path.</source>
<translation type="unfinished" />
</message>
<message>
<source>A worker has another model named {name}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The cluster at {address} has no workers. Start some and run this again: finished blocks are kept.</source>
<translation type="unfinished" />
</message>
<message>
<source>--cluster needs Dask. Install Fireroad with its extra: fireroad[cluster].</source>
<translation type="unfinished" />
</message>
<message>
<source>No Dask scheduler answers at {address}. Start one with `dask scheduler`, and give its address, such as tcp://HOST:8786.</source>
<translation type="unfinished" />
</message>
<message>
<source>The cluster at {address} failed: {error} Check that it runs this version of Fireroad, and run this again: finished blocks are kept.</source>
<translation type="unfinished" />
</message>
<message>
<source>There is no device {device}. Use one of: {choices}.</source>
<translation type="unfinished" />
</message>
<message>
<source>{troubles} Use --device cpu.</source>
<translation type="unfinished" />
</message>
<message>
<source>The {device} failed. Use --device cpu.</source>
<translation type="unfinished" />
</message>
<message>
<source>There is no model {name_or_file}. Give an ONNX file or one of: {choices}.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} is damaged or is not a Fireroad model. Use a file made by `fireroad train`.</source>
<translation type="unfinished" />
</message>
<message>
<source>{free:.1f} GB are free in {folder}.</source>
<translation type="unfinished" />
</message>
<message>
<source>{names} and {more} more</source>
<translation type="unfinished" />
</message>
<message>
<source>Mapping runs on the {device}, where the model scans {rate:.0f} km² a minute.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} is intact, with {length} of road.</source>
<translation type="unfinished" />
</message>
<message>
<source>The model {name} is damaged or missing. Install Fireroad again.</source>
<translation type="unfinished" />
</message>
<message>
<source>The models are intact.</source>
<translation type="unfinished" />
</message>
<message>
<source>A test scene was mapped, and the route across it is right.</source>
<translation type="unfinished" />
</message>
<message>
<source>The route across a test scene is {found}, and should be {true}. Install Fireroad again.</source>
<translation type="unfinished" />
</message>
<message>
<source>Free at least {least:g} GB.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} has lost imagery or elevations: {files}. It still routes. Put them back.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} lacks the ground of {files}. Get good copies and map them.</source>
<translation type="unfinished" />
</message>
<message>
<source>No road is within {length} of {position}. Give a spot on it.</source>
<translation type="unfinished" />
</message>
<message>
<source>Give a width, height, weight or grade limit from 0, which lifts it, to 1,000.</source>
<translation type="unfinished" />
</message>
<message>
<source>No suspected gap is within {picking_reach_m:g} m of {position}. `fireroad gaps` lists them.</source>
<translation type="unfinished" />
</message>
<message>
<source>A road needs from 2 to {most:,} points.</source>
<translation type="unfinished" />
</message>
<message>
<source>That road would be {length} long. Check its points.</source>
<translation type="unfinished" />
</message>
<message>
<source>first point</source>
<translation type="unfinished" />
</message>
<message>
<source>The end at {position} joins no road.</source>
<translation type="unfinished" />
</message>
<message>
<source>{cause}. Check the name, the disk and its space.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} holds no GPS positions. Use an NMEA log.</source>
<translation type="unfinished" />
</message>
<message>
<source>Give one letter for each band with --bands, such as rgb or bgrn.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} holds a colour table or measurements, not a photograph. Use an RGB image.</source>
<translation type="unfinished" />
</message>
<message>
<source>--bands {order} does not fit {path}, which has {count} band(s). It needs r, g and b once each. {remedy}</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} has no red, green and blue bands. Use a colour image, or --bands gray if this is a black-and-white photograph. Stack bands from separate files first, with gdalbuildvrt -separate.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} does not name its {count} bands. {remedy}</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} does not exist. Check the name.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} holds no elevation files. Use {choices}.</source>
<translation type="unfinished" />
</message>
<message>
<source>{file} is too coarse for a road's grade: its pixels are {pixel_m:,.0f} m wide. Use an elevation model of {most} m or finer.</source>
<translation type="unfinished" />
</message>
<message>
<source>{file} is a picture, not an elevation model. Use a file of heights in one band.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} cannot be read as an image: it is damaged or of another type. Use GeoTIFF, JPEG 2000, JPEG, PNG, VRT or MBTiles.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} is empty. Copy it again from its source.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} holds no images. Fireroad reads {choices}.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} is damaged, cut short, or refers to a file that is missing. Copy it again from its source.</source>
<translation type="unfinished" />
</message>
<message>
<source>Ask the supplier for its EPSG code, and give it as --crs EPSG:CODE.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} does not name its coordinate system (CRS). {remedy}</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} has no georeferencing, so its roads cannot be placed on the ground. Use a GeoTIFF, or put its world file (.jgw, .pgw, .tfw) beside it.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} has coordinates that do not fit its coordinate system ({name}). {remedy}</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} is not orthorectified, so its roads would be misplaced. Rectify it first, for example with gdalwarp.</source>
<translation type="unfinished" />
</message>
<message>
<source>The coordinate system for {path} is not understood ({text!r}). {remedy}</source>
<translation type="unfinished" />
</message>
<message>
<source>Get a correctly georeferenced copy.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} refers to {name}, which is missing, damaged or on a network. Fireroad works offline: put a good copy on this computer.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} is nested over {deep} deep, or joins over {most:,} files. Map the folder of its images instead.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} has no infrared band, and this model needs one. Name it with --bands, such as rgbn, or use a model without infrared.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} is too coarse to show roads: its pixels are {pixel_m:,.1f} m wide. Use imagery of {coarsest_pixel_m:g} m or finer.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} covers more than {most:,} km². Map it in smaller parts.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} is not a kind of file that Fireroad reads. Use imagery, roads, elevations, a fire perimeter or a list of places.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} is not an image. Put --roads before a file of known roads.</source>
<translation type="unfinished" />
</message>
<message>
<source>There is nothing to map. Name an image or a folder, or give --roads.</source>
<translation type="unfinished" />
</message>
<message>
<source>No roads were found in this imagery.</source>
<translation type="unfinished" />
</message>
<message>
<source>GPX tracks count as inferred, since they may be walks. --driven confirms them.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} is gone, so new roads get no grade from it.</source>
<translation type="unfinished" />
</message>
<message>
<source>Where finer imagery is mapped, {path} is not used.</source>
<translation type="unfinished" />
</message>
<message>
<source>safe place</source>
<translation type="unfinished" />
</message>
<message>
<source>Area</source>
<translation type="unfinished" />
</message>
<message>
<source>new hazard</source>
<translation type="unfinished" />
</message>
<message>
<source>place {name!r}</source>
<translation type="unfinished" />
</message>
<message>
<source>None of these hazards is within {distance} of the map. Check the file.</source>
<translation type="unfinished" />
</message>
<message>
<source>hazard's corner</source>
<translation type="unfinished" />
</message>
<message>
<source>{cause} at {position}</source>
<translation type="unfinished" />
</message>
<message>
<source>a one-way road at {position}</source>
<translation type="unfinished" />
</message>
<message>
<source>a {limit} width limit</source>
<translation type="unfinished" />
</message>
<message>
<source>a {limit} height limit</source>
<translation type="unfinished" />
</message>
<message>
<source>a {limit} weight limit</source>
<translation type="unfinished" />
</message>
<message>
<source>a {limit} grade</source>
<translation type="unfinished" />
</message>
<message>
<source>{length} looks too narrow for the {vehicle}.</source>
<translation type="unfinished" />
</message>
<message>
<source>{length} looks too steep for the {vehicle}.</source>
<translation type="unfinished" />
</message>
<message>
<source>{length} is marked as closed to all traffic.</source>
<translation type="unfinished" />
</message>
<message>
<source>a closed road</source>
<translation type="unfinished" />
</message>
<message>
<source>a fixed barrier</source>
<translation type="unfinished" />
</message>
<message>
<source>The road at the start is barred to the {vehicle} by {cause}.</source>
<translation type="unfinished" />
</message>
<message>
<source>This map has no roads. Map imagery that shows some, or add --roads.</source>
<translation type="unfinished" />
</message>
<message>
<source>start</source>
<translation type="unfinished" />
</message>
<message>
<source>No road that the {vehicle} may use is within {length} of the start, on its side of the hazards. Try another vehicle.</source>
<translation type="unfinished" />
</message>
<message>
<source>NOT SAFE. No mapped road leads the {vehicle} clear of {hazard} without going deeper into it. Look for a way out on foot.</source>
<translation type="unfinished" />
</message>
<message>
<source>NOT SAFE. The start is inside {hazard}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The start is in the margin of {hazard}.</source>
<translation type="unfinished" />
</message>
<message>
<source>{road}, heading {direction}</source>
<translation type="unfinished" />
</message>
<message>
<source>Head {direction} on {road}.</source>
<translation type="unfinished" />
</message>
<message>
<source>an unconfirmed track</source>
<translation type="unfinished" />
</message>
<message>
<source>turn right</source>
<translation type="unfinished" />
</message>
<message>
<source>turn left</source>
<translation type="unfinished" />
</message>
<message>
<source>stop {number}</source>
<translation type="unfinished" />
</message>
<message>
<source>the drive ends</source>
<translation type="unfinished" />
</message>
<message>
<source>a track</source>
<translation type="unfinished" />
</message>
<message>
<source>a road</source>
<translation type="unfinished" />
</message>
<message>
<source>at the fork keep right</source>
<translation type="unfinished" />
</message>
<message>
<source>at the fork keep left</source>
<translation type="unfinished" />
</message>
<message>
<source>turn sharp right</source>
<translation type="unfinished" />
</message>
<message>
<source>turn sharp left</source>
<translation type="unfinished" />
</message>
<message>
<source>at the roundabout take exit {exit} onto {way}</source>
<translation type="unfinished" />
</message>
<message>
<source>After {distance}: {step}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Then: {step}.</source>
<translation type="unfinished" />
</message>
<message>
<source>{turn} to stay on {way}</source>
<translation type="unfinished" />
</message>
<message>
<source>{turn} onto {way}</source>
<translation type="unfinished" />
</message>
<message>
<source>turn round</source>
<translation type="unfinished" />
</message>
<message>
<source>continue on {road}</source>
<translation type="unfinished" />
</message>
<message>
<source>The roads begin {length} from the start.</source>
<translation type="unfinished" />
</message>
<message>
<source>The minutes must be above 0 and up to {most}.</source>
<translation type="unfinished" />
</message>
<message>
<source>There are {count} places to rank, and it takes 1 to {most}. Mark them with `fireroad places --kind`, or give them with --from or --places.</source>
<translation type="unfinished" />
</message>
<message>
<source>gate</source>
<translation type="unfinished" />
</message>
<message>
<source>ford</source>
<translation type="unfinished" />
</message>
<message>
<source>bridge of unknown capacity</source>
<translation type="unfinished" />
</message>
<message>
<source>junction</source>
<translation type="unfinished" />
</message>
<message>
<source>turning area</source>
<translation type="unfinished" />
</message>
<message>
<source>{position} after {distance}</source>
<translation type="unfinished" />
</message>
<message>
<source>NOT SAFE. No open road leads from here to a safe place or a main road.</source>
<translation type="unfinished" />
</message>
<message>
<source>Name another safe place with --to, or look for a way out on foot.</source>
<translation type="unfinished" />
</message>
<message>
<source>{place} is not used: no clear road comes close to it.</source>
<translation type="unfinished" />
</message>
<message>
<source>a main road</source>
<translation type="unfinished" />
</message>
<message>
<source>This map has no safe place and no main road. Say where it is safe with --to, or mark a place with `fireroad places --kind safe`.</source>
<translation type="unfinished" />
</message>
<message>
<source>Roads leave the hazard at {exits}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The way is blocked by {cause}.</source>
<translation type="unfinished" />
</message>
<message>
<source>No safe place can be reached, so these routes lead to a main road.</source>
<translation type="unfinished" />
</message>
<message>
<source>There is no way out on roads that were seen. These routes cross {length} of gaps, where there may be no road.</source>
<translation type="unfinished" />
</message>
<message>
<source>The nearest usable road is {length} from the start.</source>
<translation type="unfinished" />
</message>
<message>
<source>This main road is cut off from the rest. It leads only to where the map ends.</source>
<translation type="unfinished" />
</message>
<message>
<source>That road is already at {place}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The start is already at {place}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The two routes share {length}. There they count as one.</source>
<translation type="unfinished" />
</message>
<message>
<source>the main road {name}</source>
<translation type="unfinished" />
</message>
<message>
<source>There is only ONE way out.</source>
<translation type="unfinished" />
</message>
<message>
<source>NOT SAFE. </source>
<translation type="unfinished" />
</message>
<message>
<source>unnamed road</source>
<translation type="unfinished" />
</message>
<message>
<source>The nearer exits lead to no safety.</source>
<translation type="unfinished" />
</message>
<message>
<source>{east:.0f} {north:.0f} is not in UTM zone {zone}{band}. Give the zone, the easting and then the northing.</source>
<translation type="unfinished" />
</message>
<message>
<source>UTM and MGRS do not reach the poles. Use decimal degrees.</source>
<translation type="unfinished" />
</message>
<message>
<source>{code} needs two groups of 3 to 5 digits, both of the same length.</source>
<translation type="unfinished" />
</message>
<message>
<source>{code} is not a grid. Give degrees as LAT,LON, with no code.</source>
<translation type="unfinished" />
</message>
<message>
<source>{code} is not an MGRS square. Check its letters.</source>
<translation type="unfinished" />
</message>
<message>
<source>{code} is not a known coordinate system. Check the code.</source>
<translation type="unfinished" />
</message>
<message>
<source>area</source>
<translation type="unfinished" />
</message>
<message>
<source>perimeter</source>
<translation type="unfinished" />
</message>
<message>
<source>hotspot</source>
<translation type="unfinished" />
</message>
<message>
<source>closure</source>
<translation type="unfinished" />
</message>
<message>
<source>time unknown</source>
<translation type="unfinished" />
</message>
<message>
<source>observed {time}</source>
<translation type="unfinished" />
</message>
<message>
<source>A hazard's margin must be from 0 to {most:,.0f} m.</source>
<translation type="unfinished" />
</message>
<message>
<source>No mapped road leads out of here.</source>
<translation type="unfinished" />
</message>
<message>
<source>Dead end: {length} of road behind a single way out.</source>
<translation type="unfinished" />
</message>
<message>
<source>Length</source>
<translation type="unfinished" />
</message>
<message>
<source>Estimated width</source>
<translation type="unfinished" />
</message>
<message>
<source>Steepest grade</source>
<translation type="unfinished" />
</message>
<message>
<source>Model's confidence</source>
<translation type="unfinished" />
</message>
<message>
<source>Type</source>
<translation type="unfinished" />
</message>
<message>
<source>One-way</source>
<translation type="unfinished" />
</message>
<message>
<source>Width limit</source>
<translation type="unfinished" />
</message>
<message>
<source>Height limit</source>
<translation type="unfinished" />
</message>
<message>
<source>Weight limit</source>
<translation type="unfinished" />
</message>
<message>
<source>Known grade</source>
<translation type="unfinished" />
</message>
<message>
<source>Within {hazard} or its margin.</source>
<translation type="unfinished" />
</message>
<message>
<source>Barred to the {vehicle} by {cause}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Yes</source>
<translation type="unfinished" />
</message>
<message>
<source>Unit</source>
<translation type="unfinished" />
</message>
<message>
<source>Water point</source>
<translation type="unfinished" />
</message>
<message>
<source>Safe place</source>
<translation type="unfinished" />
</message>
<message>
<source>Turning area</source>
<translation type="unfinished" />
</message>
<message>
<source>Place</source>
<translation type="unfinished" />
</message>
<message>
<source>Give latitude and longitude, such as 39.5561,-7.9953 or "N39 33 22 W7 59 43".</source>
<translation type="unfinished" />
</message>
<message>
<source>{word!r} is not a kind of place. Use one of: {choices}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Did you mean {names}?</source>
<translation type="unfinished" />
</message>
<message>
<source>{text!r} is not a position, or a name in this map. {remedy}</source>
<translation type="unfinished" />
</message>
<message>
<source>{count} places are named {text!r}. Give one's position: {some}.</source>
<translation type="unfinished" />
</message>
<message>
<source> or </source>
<translation type="unfinished" />
</message>
<message>
<source>{spelling} is not a position format. Use {choices} or EPSG:CODE.</source>
<translation type="unfinished" />
</message>
<message>
<source>{place!r} is not a position. Give latitude and longitude, such as 39.5561,-7.9953 or "N39 33 22 W7 59 43".</source>
<translation type="unfinished" />
</message>
<message>
<source>{lat}, {lon} is not on Earth. Give the latitude (up to 90) first, then the longitude (up to 180).</source>
<translation type="unfinished" />
</message>
<message>
<source>{length} is on roads with no mapped way out.</source>
<translation type="unfinished" />
</message>
<message>
<source>{length} is in a dead end, with a single way out.</source>
<translation type="unfinished" />
</message>
<message>
<source>{length} crosses gaps where no road could be seen.</source>
<translation type="unfinished" />
</message>
<message>
<source>{length} has two ways out only if unseen gaps can be driven.</source>
<translation type="unfinished" />
</message>
<message>
<source>{length} is on roads that nobody has confirmed.</source>
<translation type="unfinished" />
</message>
<message>
<source>Stop {number}</source>
<translation type="unfinished" />
</message>
<message>
<source>{place} is within {hazard} or its margin. The route stays outside.</source>
<translation type="unfinished" />
</message>
<message>
<source>No mapped road leads to the target.</source>
<translation type="unfinished" />
</message>
<message>
<source>It passes {length} from stop {number}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The target is {distance} {direction} on foot, bearing {bearing:03} true.</source>
<translation type="unfinished" />
</message>
<message>
<source>On the way: {count} x {kind}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The route leaves it after {length}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The way to the target is blocked by {cause}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The route ends {length} from the target.</source>
<translation type="unfinished" />
</message>
<message>
<source>Roads that lead closer pass {length} from the start, at {position}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The target is outside the mapped ground, where tracks are unknown.</source>
<translation type="unfinished" />
</message>
<message>
<source>The route begins {length} from the start.</source>
<translation type="unfinished" />
</message>
<message>
<source>The straight way on foot to the target passes through A HAZARD.</source>
<translation type="unfinished" />
</message>
<message>
<source>The straight way on foot to the target passes through a hazard's margin.</source>
<translation type="unfinished" />
</message>
<message>
<source>This route gets as close as it can.</source>
<translation type="unfinished" />
</message>
<message>
<source>The target</source>
<translation type="unfinished" />
</message>
<message>
<source>target</source>
<translation type="unfinished" />
</message>
<message>
<source>No road that can be reached from the start comes within {reach} of {position}.</source>
<translation type="unfinished" />
</message>
<message>
<source>This route can have at most {most} stops. Plan it in parts.</source>
<translation type="unfinished" />
</message>
<message>
<source>stop</source>
<translation type="unfinished" />
</message>
<message>
<source>NOT SAFE: the start is inside a hazard, and `fireroad escape` shows its exits.</source>
<translation type="unfinished" />
</message>
<message>
<source>Start from another road, or map the ground between them.</source>
<translation type="unfinished" />
</message>
<message>
<source>{length} of it is within {hazard} or its margin.</source>
<translation type="unfinished" />
</message>
<message>
<source>It is blocked by {cause} at {position}.</source>
<translation type="unfinished" />
</message>
<message>
<source>{length} of it is no longer on a mapped road.</source>
<translation type="unfinished" />
</message>
<message>
<source>{length} of it now has no mapped way out.</source>
<translation type="unfinished" />
</message>
<message>
<source>{length} of it is now in a dead end.</source>
<translation type="unfinished" />
</message>
<message>
<source>Latitude and longitude look swapped</source>
<translation type="unfinished" />
</message>
<message>
<source>A minus sign looks wrong</source>
<translation type="unfinished" />
</message>
<message>
<source>The latitude's sign looks wrong</source>
<translation type="unfinished" />
</message>
<message>
<source>Both signs look wrong</source>
<translation type="unfinished" />
</message>
<message>
<source>{slip}: did you mean {position}?</source>
<translation type="unfinished" />
</message>
<message>
<source>The {role}, {position}, is {distance} from the nearest mapped road. {remedy}</source>
<translation type="unfinished" />
</message>
<message>
<source>Check the position, or map imagery that covers it.</source>
<translation type="unfinished" />
</message>
<message>
<source>light-4x4</source>
<translation type="unfinished" />
</message>
<message>
<source>There is no vehicle {vehicle}. Give a TOML file or one of: {choices}.</source>
<translation type="unfinished" />
</message>
<message>
<source>it needs {choices}, or based_on</source>
<translation type="unfinished" />
</message>
<message>
<source>speed_kmh and slope_factor must be tables</source>
<translation type="unfinished" />
</message>
<message>
<source>{key} is not one of {choices}</source>
<translation type="unfinished" />
</message>
<message>
<source>{key} must be a number above 0 and up to {most}, without quotes</source>
<translation type="unfinished" />
</message>
<message>
<source>brush-engine</source>
<translation type="unfinished" />
</message>
<message>
<source>wildland-engine</source>
<translation type="unfinished" />
</message>
<message>
<source>water-tender</source>
<translation type="unfinished" />
</message>
<message>
<source>it is larger than {most:,} bytes</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} is not a vehicle profile: {error}. `fireroad vehicles` shows an example.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} could not be saved because the disk is full. Free some space and try again.</source>
<translation type="unfinished" />
</message>
<message>
<source>{key} is {text!r}. It must be the pixel's size in km, such as 0.39.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} holds no perimeters or hotspots. Use a file that does.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} has no roads on this imagery. Use a file of road lines for the same place.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} is not a Fireroad map, or is damaged. Use another file.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} is being changed by another program. Close that program and try again.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} cannot be changed because it is read-only. Copy it to another folder.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} cannot be opened. Check that you may read it and write in its folder.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} could not be read or written. Check the disk and its free space.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} does not end in {ending}. Name the map like roads{ending}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The folder {parent} does not exist. Create it first.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} cannot be written: it is read-only. Choose another folder.</source>
<translation type="unfinished" />
</message>
<message>
<source>There is no map at {path}. Check the name, or run `fireroad map`.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} is in map format {version}, and this Fireroad reads format {format_version}. Install a newer Fireroad.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} has a road that is not a single line. Split it in a GIS.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} is damaged or is not an OpenStreetMap file. Download it again.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} holds no points or waypoints. Use a file that does.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} holds no road lines or tracks here. Areas and points are not roads.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} has several layers of lines ({choices}). Name one of them `roads`.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} holds no drivable roads. Use a file that does.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} is a Fireroad map, not a file of known roads. Add to it with -o.</source>
<translation type="unfinished" />
</message>
<message>
<source>There is no {noun} named {name!r}. `fireroad {noun}s` lists them.</source>
<translation type="unfinished" />
</message>
<message>
<source>A saved route needs a name. Give it one.</source>
<translation type="unfinished" />
</message>
<message>
<source>There is no edit to undo.</source>
<translation type="unfinished" />
</message>
<message>
<source>There is no edit to redo.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} already has a route named {name!r}. Pick another name.</source>
<translation type="unfinished" />
</message>
<message>
<source>There is no saved route named {name!r}.</source>
<translation type="unfinished" />
</message>
<message>
<source>That changes nothing: the map is already so.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} has no column titles `latitude` and `longitude`, or `position`. Add them.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} is larger than 100 MB. Keep the rows for this district.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} is not a text file. In the spreadsheet, save it as CSV.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} has column titles but no rows. Use another file.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} has two columns for `{key}`. Remove or rename one.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path}, line {line}, has more values than there are columns. Put a value that holds a comma in quotes.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path}, line {line_num}: {error}. Save it again.</source>
<translation type="unfinished" />
</message>
<message>
<source>a time of day. Write it as 1430</source>
<translation type="unfinished" />
</message>
<message>
<source>{text!r} is not {meant}.</source>
<translation type="unfinished" />
</message>
<message>
<source>in {text}, day and month could be either way. Write it as 2026-08-31.</source>
<translation type="unfinished" />
</message>
<message>
<source>a date. Write it as 2026-08-31</source>
<translation type="unfinished" />
</message>
<message>
<source>The unfinished work on {path} was damaged. Run this again.</source>
<translation type="unfinished" />
</message>
<message>
<source>Another run is mapping into {path}. Wait until it ends.</source>
<translation type="unfinished" />
</message>
<message>
<source>The new imagery shows {length} less road than was mapped there. The map as it was is in {path}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The elevation files give no grade for {share:.1%} of the road.</source>
<translation type="unfinished" />
</message>
<message>
<source>{name}, at {position}, no longer finds its road and stays as a hazard.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} is a folder. Name the file in it.</source>
<translation type="unfinished" />
</message>
<message>
<source>There is no file {path}. Check the name.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} names no coordinate system. Save it with one.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} names the wrong coordinate system. Save it with its own.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} holds {count} vector files, in {count2} places. Unpack it and name the right one.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} unpacks to over 4 GB. Cut out the district first.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} is damaged or of another type. Use GeoPackage, a shapefile with all its files, GeoJSON, KML, GPX or, for roads, OpenStreetMap.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} holds only blank pixels, so its ground is not mapped.</source>
<translation type="unfinished" />
</message>
<message>
<source>This is {area:,.0f} km² of new imagery, and one run maps up to {most:,.0f} km². Map it in parts: they join up.</source>
<translation type="unfinished" />
</message>
<message>
<source>The block size must be a multiple of {tile_px}, up to {most}.</source>
<translation type="unfinished" />
</message>
<message>
<source>--centerlines must be one of: {choices}.</source>
<translation type="unfinished" />
</message>
<message>
<source>A cluster maps on its CPUs. Leave out --device gpu.</source>
<translation type="unfinished" />
</message>
<message>
<source>The GPU failed, so mapping starts again on the CPU.</source>
<translation type="unfinished" />
</message>
<message>
<source>Not mapped: {reason}</source>
<translation type="unfinished" />
</message>
<message>
<source>{done} of {count} images are mapped already, and have not changed.</source>
<translation type="unfinished" />
</message>
<message>
<source>north</source>
<translation type="unfinished" />
</message>
<message>
<source>north-east</source>
<translation type="unfinished" />
</message>
<message>
<source>east</source>
<translation type="unfinished" />
</message>
<message>
<source>south-east</source>
<translation type="unfinished" />
</message>
<message>
<source>south</source>
<translation type="unfinished" />
</message>
<message>
<source>south-west</source>
<translation type="unfinished" />
</message>
<message>
<source>west</source>
<translation type="unfinished" />
</message>
<message>
<source>north-west</source>
<translation type="unfinished" />
</message>
<message>
<source>1,000.5</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} does not end in .png. Name the picture like roads.png.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} is this map's imagery. Give the picture another name.</source>
<translation type="unfinished" />
</message>
<message>
<source>This map has no mapped ground to draw. Map some imagery.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} was not written because the drive is full. Free some space, or export less.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} was not written because it or its drive is read-only. Choose another.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} was not written because it is too large for this drive. Export less.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} was not written ({why}). Check that the drive is plugged in, and try again.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} is this map, or a file that it is made from. Pick another name.</source>
<translation type="unfinished" />
</message>
<message>
<source>{path} was not exported from this computer, or has been changed since, so it may hold somebody's work. Pick another name.</source>
<translation type="unfinished" />
</message>
<message>
<source>Made with Fireroad, {time}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Date of imagery: {date}.</source>
<translation type="unfinished" />
</message>
<message>
<source>unknown</source>
<translation type="unfinished" />
</message>
<message>
<source>Edge of the mapped ground</source>
<translation type="unfinished" />
</message>
<message>
<source>Keep {distance} away.</source>
<translation type="unfinished" />
</message>
<message>
<source>Route that is no longer safe</source>
<translation type="unfinished" />
</message>
<message>
<source>NOT SAFE: {name}</source>
<translation type="unfinished" />
</message>
<message>
<source>Blocked by {cause}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The saved route {name} is no longer safe: {trouble}</source>
<translation type="unfinished" />
</message>
<message>
<source>{name} does not name a format. End the name in one of: {choices}.</source>
<translation type="unfinished" />
</message>
<message>
<source>There is no app {app}. Use one of: {choices}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Imagery is left out: {why}</source>
<translation type="unfinished" />
</message>
<message>
<source>A corridor's width must be from {least} to {most}.</source>
<translation type="unfinished" />
</message>
<message>
<source>There are no roads and no mapped ground to export there.</source>
<translation type="unfinished" />
</message>
<message>
<source>Field GeoPackage, with imagery</source>
<translation type="unfinished" />
</message>
<message>
<source>Incident map (georeferenced PDF)</source>
<translation type="unfinished" />
</message>
<message>
<source>GPX routes, tracks and waypoints</source>
<translation type="unfinished" />
</message>
<message>
<source>Styled KMZ</source>
<translation type="unfinished" />
</message>
<message>
<source>ATAK data package</source>
<translation type="unfinished" />
</message>
<message>
<source>MBTiles: roads drawn over imagery</source>
<translation type="unfinished" />
</message>
<message>
<source>GeoJSON</source>
<translation type="unfinished" />
</message>
<message>
<source>OpenStreetMap XML, for routers</source>
<translation type="unfinished" />
</message>
<message>
<source>OpenStreetMap PBF, for routers</source>
<translation type="unfinished" />
</message>
<message>
<source>Road mask (GeoTIFF)</source>
<translation type="unfinished" />
</message>
<message>
<source>Barred roads and dead ends are those of the {vehicle}.</source>
<translation type="unfinished" />
</message>
<message>
<source>UTM zone {zone}, WGS 84. Grid squares of {step}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Start</source>
<translation type="unfinished" />
</message>
<message>
<source>End</source>
<translation type="unfinished" />
</message>
<message>
<source>Border of roads</source>
<translation type="unfinished" />
</message>
<message>
<source>Route</source>
<translation type="unfinished" />
</message>
<message>
<source>Second escape route</source>
<translation type="unfinished" />
</message>
<message>
<source>Suspected gap</source>
<translation type="unfinished" />
</message>
<message>
<source>Fire or hazard</source>
<translation type="unfinished" />
</message>
<message>
<source>Safety margin</source>
<translation type="unfinished" />
</message>
<message>
<source>Not mapped</source>
<translation type="unfinished" />
</message>
<message>
<source>Confirmed road</source>
<translation type="unfinished" />
</message>
<message>
<source>Seen in imagery, unconfirmed</source>
<translation type="unfinished" />
</message>
<message>
<source>Not seen, only guessed</source>
<translation type="unfinished" />
</message>
<message>
<source>Closed or barred</source>
<translation type="unfinished" />
</message>
<message>
<source>Dead end</source>
<translation type="unfinished" />
</message>
<message>
<source>No mapped way out</source>
<translation type="unfinished" />
</message>
<message>
<source>This map is too wide for one mask. Export a smaller area.</source>
<translation type="unfinished" />
</message>
<message>
<source>There is nothing to draw here. Choose a larger area.</source>
<translation type="unfinished" />
</message>
<message>
<source>Not for upload to OpenStreetMap.</source>
<translation type="unfinished" />
</message>
<message>
<source>Incident map</source>
<translation type="unfinished" />
</message>
<message>
<source>Directions</source>
<translation type="unfinished" />
</message>
<message>
<source>{hazard}, the latest of {count}</source>
<translation type="unfinished" />
</message>
<message>
<source>Routes</source>
<translation type="unfinished" />
</message>
<message>
<source>{title}, continued</source>
<translation type="unfinished" />
</message>
<message>
<source>Hazards</source>
<translation type="unfinished" />
</message>
<message>
<source>Continued on the next page.</source>
<translation type="unfinished" />
</message>
<message>
<source>Within {minutes:g} min</source>
<translation type="unfinished" />
</message>
<message>
<source>Target</source>
<translation type="unfinished" />
</message>
<message>
<source>NOT SAFE</source>
<translation type="unfinished" />
</message>
<message>
<source>Leaves the map</source>
<translation type="unfinished" />
</message>
<message>
<source>PART OF THE WAY ONLY</source>
<translation type="unfinished" />
</message>
<message>
<source>That is more than {most} roads. Give a smaller radius.</source>
<translation type="unfinished" />
</message>
<message>
<source>This address is wrong or out of date. Scan the code on the laptop again.</source>
<translation type="unfinished" />
</message>
<message>
<source>The laptop cannot read the map or write the file. Check its disks.</source>
<translation type="unfinished" />
</message>
<message>
<source>{name} must be a number from {least} to {most}.</source>
<translation type="unfinished" />
</message>
<message>
<source>{name} is missing.</source>
<translation type="unfinished" />
</message>
<message>
<source>Give the vehicle's dimensions, or one of: {choices}.</source>
<translation type="unfinished" />
</message>
<message>
<source>{name} is unknown or repeated. Use: {choices}.</source>
<translation type="unfinished" />
</message>
<message>
<source>{name} is too long.</source>
<translation type="unfinished" />
</message>
<message>
<source>vehicle</source>
<translation type="unfinished" />
</message>
<message>
<source>The map is being changed. Try again in a minute.</source>
<translation type="unfinished" />
</message>
<message>
<source>Sharing has stopped.</source>
<translation type="unfinished" />
</message>
<message>
<source>This file is too large for Wi-Fi. Export a smaller area on the laptop.</source>
<translation type="unfinished" />
</message>
<message>
<source>Port {port} is in use or not allowed. Choose another.</source>
<translation type="unfinished" />
</message>
<message>
<source>Saved routes</source>
<translation type="unfinished" />
</message>
<message>
<source>Legend</source>
<translation type="unfinished" />
</message>
<message>
<source>Downloads</source>
<translation type="unfinished" />
</message>
<message>
<source>Vehicle</source>
<translation type="unfinished" />
</message>
<message>
<source>Start here</source>
<translation type="unfinished" />
</message>
<message>
<source>Go here</source>
<translation type="unfinished" />
</message>
<message>
<source>Cancel</source>
<translation type="unfinished" />
</message>
<message>
<source>Zoom in</source>
<translation type="unfinished" />
</message>
<message>
<source>Zoom out</source>
<translation type="unfinished" />
</message>
<message>
<source>Whole map</source>
<translation type="unfinished" />
</message>
<message>
<source>Position or name</source>
<translation type="unfinished" />
</message>
<message>
<source>Where are you? Tap the map, pick your unit or type a position.</source>
<translation type="unfinished" />
</message>
<message>
<source>Tap the map where you must go.</source>
<translation type="unfinished" />
</message>
<message>
<source>Please wait…</source>
<translation type="unfinished" />
</message>
<message>
<source>None is marked.</source>
<translation type="unfinished" />
</message>
<message>
<source>Zoom in to see all the roads.</source>
<translation type="unfinished" />
</message>
<message>
<source>Up to date at {time}</source>
<translation type="unfinished" />
</message>
<message>
<source>NO CONNECTION. Hazards and routes are as of {time}.</source>
<translation type="unfinished" />
</message>
<message>
<source>The laptop does not answer. Move closer to its Wi-Fi.</source>
<translation type="unfinished" />
</message>
<message>
<source>THE HAZARDS HAVE CHANGED. Check your route.</source>
<translation type="unfinished" />
</message>
<message>
<source>Planned at {time}</source>
<translation type="unfinished" />
</message>
<message>
<source>Imagery of {date}</source>
<translation type="unfinished" />
</message>
<message>
<source>A downloaded file does not show later hazards.</source>
<translation type="unfinished" />
</message>
<message>
<source>No answer</source>
<translation type="unfinished" />
</message>
<message>
<source>Last place to turn round: the {kind} {length} before the end.</source>
<translation type="unfinished" />
</message>
<message>
<source>Escape routes</source>
<translation type="unfinished" />
</message>
<message>
<source>Within {time}: {length} of road, {unconfirmed} of it unconfirmed.</source>
<translation type="unfinished" />
</message>
<message>
<source>Within reach</source>
<translation type="unfinished" />
</message>
<message>
<source>Units, quickest first</source>
<translation type="unfinished" />
</message>
<message>
<source>Water, nearest first</source>
<translation type="unfinished" />
</message>
<message>
<source>{figures}, to {place}</source>
<translation type="unfinished" />
</message>
<message>
<source>Closest to the fire: {length}.</source>
<translation type="unfinished" />
</message>
<message>
<source>No place to turn round is mapped on this route.</source>
<translation type="unfinished" />
</message>
<message>
<source>Climb: {height}.</source>
<translation type="unfinished" />
</message>
<message>
<source>None is marked yet. Mark them under Places.</source>
<translation type="unfinished" />
</message>
<message>
<source>Places</source>
<translation type="unfinished" />
</message>
<message>
<source>Imagery</source>
<translation type="unfinished" />
</message>
<message>
<source>Saved route</source>
<translation type="unfinished" />
</message>
<message>
<source>Map</source>
<translation type="unfinished" />
</message>
<message>
<source>N</source>
<translation type="unfinished" />
</message>
<message>
<source>Last known position</source>
<translation type="unfinished" />
</message>
<message>
<source>Check before leaving</source>
<translation type="unfinished" />
</message>
<message>
<source>Findings</source>
<translation type="unfinished" />
</message>
<message>
<source>Checking…</source>
<translation type="unfinished" />
</message>
<message>
<source>Ready to leave</source>
<translation type="unfinished" />
</message>
<message>
<source>Something needs your attention</source>
<translation type="unfinished" />
</message>
<message>
<source>Close</source>
<translation type="unfinished" />
</message>
<message>
<source>a drawn track</source>
<translation type="unfinished" />
</message>
<message>
<source>a reshaped road</source>
<translation type="unfinished" />
</message>
<message>
<source>a split road</source>
<translation type="unfinished" />
</message>
<message>
<source>a deleted road</source>
<translation type="unfinished" />
</message>
<message>
<source>a confirmed road</source>
<translation type="unfinished" />
</message>
<message>
<source>an opened road</source>
<translation type="unfinished" />
</message>
<message>
<source>a road's limits</source>
<translation type="unfinished" />
</message>
<message>
<source>an accepted gap</source>
<translation type="unfinished" />
</message>
<message>
<source>a rejected gap</source>
<translation type="unfinished" />
</message>
<message>
<source>Undo</source>
<translation type="unfinished" />
</message>
<message>
<source>Undone: {edit}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Redo</source>
<translation type="unfinished" />
</message>
<message>
<source>Done again: {edit}.</source>
<translation type="unfinished" />
</message>
<message>
<source>a change</source>
<translation type="unfinished" />
</message>
<message>
<source>Progress</source>
<translation type="unfinished" />
</message>
<message>
<source>The job stopped early, perhaps for want of memory. Try again.</source>
<translation type="unfinished" />
</message>
<message>
<source>{job} About {time} left.</source>
<translation type="unfinished" />
</message>
<message>
<source>Fire</source>
<translation type="unfinished" />
</message>
<message>
<source>Correct</source>
<translation type="unfinished" />
</message>
<message>
<source>Saved</source>
<translation type="unfinished" />
</message>
<message>
<source>Files</source>
<translation type="unfinished" />
</message>
<message>
<source>Export</source>
<translation type="unfinished" />
</message>
<message>
<source>Share</source>
<translation type="unfinished" />
</message>
<message>
<source>Menu</source>
<translation type="unfinished" />
</message>
<message>
<source>Legend and layers</source>
<translation type="unfinished" />
</message>
<message>
<source>Copy the position</source>
<translation type="unfinished" />
</message>
<message>
<source>Shared with tablets</source>
<translation type="unfinished" />
</message>
<message>
<source>Show the whole map</source>
<translation type="unfinished" />
</message>
<message>
<source>Every change is saved as it is made</source>
<translation type="unfinished" />
</message>
<message>
<source>Degrees</source>
<translation type="unfinished" />
</message>
<message>
<source>Minutes</source>
<translation type="unfinished" />
</message>
<message>
<source>Seconds</source>
<translation type="unfinished" />
</message>
<message>
<source>Show the log file</source>
<translation type="unfinished" />
</message>
<message>
<source>Positions</source>
<translation type="unfinished" />
</message>
<message>
<source>Units of length</source>
<translation type="unfinished" />
</message>
<message>
<source>Metres and kilometres</source>
<translation type="unfinished" />
</message>
<message>
<source>Feet and miles</source>
<translation type="unfinished" />
</message>
<message>
<source>Dismiss</source>
<translation type="unfinished" />
</message>
<message>
<source>Follow my position</source>
<translation type="unfinished" />
</message>
<message>
<source>Replay a log…</source>
<translation type="unfinished" />
</message>
<message>
<source>Turn the GPS off</source>
<translation type="unfinished" />
</message>
<message>
<source>Your position: {danger}</source>
<translation type="unfinished" />
</message>
<message>
<source>No receiver is plugged in</source>
<translation type="unfinished" />
</message>
<message>
<source>{length} long, {likelihood:.0%} likely</source>
<translation type="unfinished" />
</message>
<message>
<source>Gives {length} of road another way out</source>
<translation type="unfinished" />
</message>
<message>
<source>Road (A)</source>
<translation type="unfinished" />
</message>
<message>
<source>No road (R)</source>
<translation type="unfinished" />
</message>
<message>
<source>Show the next gap (N)</source>
<translation type="unfinished" />
</message>
<message>
<source>Click along the track. It snaps to the roads that it meets.</source>
<translation type="unfinished" />
</message>
<message>
<source>Suspected gaps to review: {count}</source>
<translation type="unfinished" />
</message>
<message>
<source>Suspected gaps</source>
<translation type="unfinished" />
</message>
<message>
<source>The gap is now a road.</source>
<translation type="unfinished" />
</message>
<message>
<source>The gap stays open.</source>
<translation type="unfinished" />
</message>
<message>
<source>Draw a missing track</source>
<translation type="unfinished" />
</message>
<message>
<source>Click a road to confirm, reshape or delete it, or to set its limits.</source>
<translation type="unfinished" />
</message>
<message>
<source>The track is saved.</source>
<translation type="unfinished" />
</message>
<message>
<source>Is there a road?</source>
<translation type="unfinished" />
</message>
<message>
<source>{format}: about {size}.</source>
<translation type="unfinished" />
</message>
<message>
<source>App</source>
<translation type="unfinished" />
</message>
<message>
<source>Credit</source>
<translation type="unfinished" />
</message>
<message>
<source>Credit for the imagery, if any</source>
<translation type="unfinished" />
</message>
<message>
<source>Export to</source>
<translation type="unfinished" />
</message>
<message>
<source>Exporting…</source>
<translation type="unfinished" />
</message>
<message>
<source>Written: {path}</source>
<translation type="unfinished" />
</message>
<message>
<source>The export is complete.</source>
<translation type="unfinished" />
</message>
<message>
<source>The whole map</source>
<translation type="unfinished" />
</message>
<message>
<source>What is on the screen</source>
<translation type="unfinished" />
</message>
<message>
<source>Along the route</source>
<translation type="unfinished" />
</message>
<message>
<source>To {path}</source>
<translation type="unfinished" />
</message>
<message>
<source>Plan a route first.</source>
<translation type="unfinished" />
</message>
<message>
<source>Only {size} is free there.</source>
<translation type="unfinished" />
</message>
<message>
<source>Only saved routes are exported. Save yours under Route.</source>
<translation type="unfinished" />
</message>
<message>
<source>For a tablet or paper</source>
<translation type="unfinished" />
</message>
<message>
<source>Which app does the crew use?</source>
<translation type="unfinished" />
</message>
<message>
<source>Drive or folder…</source>
<translation type="unfinished" />
</message>
<message>
<source>Elevations</source>
<translation type="unfinished" />
</message>
<message>
<source>Known roads</source>
<translation type="unfinished" />
</message>
<message>
<source>GPS track, perhaps walked</source>
<translation type="unfinished" />
</message>
<message>
<source>GPS track, driven</source>
<translation type="unfinished" />
</message>
<message>
<source>A crew's corrections</source>
<translation type="unfinished" />
</message>
<message>
<source>Cannot be used</source>
<translation type="unfinished" />
</message>
<message>
<source>What this file is</source>
<translation type="unfinished" />
</message>
<message>
<source>Remove</source>
<translation type="unfinished" />
</message>
<message>
<source>Coordinate system</source>
<translation type="unfinished" />
</message>
<message>
<source>Coordinate system, such as EPSG:3763</source>
<translation type="unfinished" />
</message>
<message>
<source>Band order</source>
<translation type="unfinished" />
</message>
<message>
<source>Band order, such as rgb or gray</source>
<translation type="unfinished" />
</message>
<message>
<source>Change…</source>
<translation type="unfinished" />
</message>
<message>
<source>Find the roads</source>
<translation type="unfinished" />
</message>
<message>
<source>Add a folder…</source>
<translation type="unfinished" />
</message>
<message>
<source>Save the map as</source>
<translation type="unfinished" />
</message>
<message>
<source>Mapping…</source>
<translation type="unfinished" />
</message>
<message>
<source>Add to the map</source>
<translation type="unfinished" />
</message>
<message>
<source>Saved as {path}</source>
<translation type="unfinished" />
</message>
<message>
<source>Try again</source>
<translation type="unfinished" />
</message>
<message>
<source>Drop imagery, roads, elevations or a crew's corrections here.</source>
<translation type="unfinished" />
</message>
<message>
<source>Mapping was stopped. It goes on from there if you start it again.</source>
<translation type="unfinished" />
</message>
<message>
<source>The map is ready, and saved. Click the fire to plan a route.</source>
<translation type="unfinished" />
</message>
<message>
<source>Add files…</source>
<translation type="unfinished" />
</message>
<message>
<source>margin {length}</source>
<translation type="unfinished" />
</message>
<message>
<source>Dead end, {length}</source>
<translation type="unfinished" />
</message>
<message>
<source>Dead ends</source>
<translation type="unfinished" />
</message>
<message>
<source>Removed. Undo brings it back.</source>
<translation type="unfinished" />
</message>
<message>
<source>Click around the fire's edge.</source>
<translation type="unfinished" />
</message>
<message>
<source>Import a perimeter or hotspots</source>
<translation type="unfinished" />
</message>
<message>
<source>The fire is saved. Routes keep clear of it.</source>
<translation type="unfinished" />
</message>
<message>
<source>Click the road to close.</source>
<translation type="unfinished" />
</message>
<message>
<source>Keep {length} from a new fire</source>
<translation type="unfinished" />
</message>
<message>
<source>Left with ONE WAY OUT, {length}</source>
<translation type="unfinished" />
</message>
<message>
<source>NO WAY OUT, {length}</source>
<translation type="unfinished" />
</message>
<message>
<source>Draw the fire</source>
<translation type="unfinished" />
</message>
<message>
<source>Cut off, and dead ends</source>
<translation type="unfinished" />
</message>
<message>
<source>The road is closed.</source>
<translation type="unfinished" />
</message>
<message>
<source>No road is there. Click on the road's line.</source>
<translation type="unfinished" />
</message>
<message>
<source>Import…</source>
<translation type="unfinished" />
</message>
<message>
<source>Close a road</source>
<translation type="unfinished" />
</message>
<message>
<source>Name</source>
<translation type="unfinished" />
</message>
<message>
<source>Name of the next place, if any</source>
<translation type="unfinished" />
</message>
<message>
<source>Import a list of places</source>
<translation type="unfinished" />
</message>
<message>
<source>The places are saved.</source>
<translation type="unfinished" />
</message>
<message>
<source>Click the place on the map.</source>
<translation type="unfinished" />
</message>
<message>
<source>The place is saved.</source>
<translation type="unfinished" />
</message>
<message>
<source>Mark a place</source>
<translation type="unfinished" />
</message>
<message>
<source>Elevation profile</source>
<translation type="unfinished" />
</message>
<message>
<source>Show all</source>
<translation type="unfinished" />
</message>
<message>
<source>Click the fire on the map, or type its position above.</source>
<translation type="unfinished" />
</message>
<message>
<source>Click where the crew starts, type it above, or use the GPS.</source>
<translation type="unfinished" />
</message>
<message>
<source>Escape</source>
<translation type="unfinished" />
</message>
<message>
<source>Reach</source>
<translation type="unfinished" />
</message>
<message>
<source>Units</source>
<translation type="unfinished" />
</message>
<message>
<source>Water</source>
<translation type="unfinished" />
</message>
<message>
<source>Own profile…</source>
<translation type="unfinished" />
</message>
<message>
<source>Warnings and directions</source>
<translation type="unfinished" />
</message>
<message>
<source>Save</source>
<translation type="unfinished" />
</message>
<message>
<source>Click the stop on the map.</source>
<translation type="unfinished" />
</message>
<message>
<source>Save the route</source>
<translation type="unfinished" />
</message>
<message>
<source>The fire: position or name</source>
<translation type="unfinished" />
</message>
<message>
<source>The start: position or name</source>
<translation type="unfinished" />
</message>
<message>
<source>Start (GPS)</source>
<translation type="unfinished" />
</message>
<message>
<source>There is no GPS fix. Choose a receiver at the bottom right, or click the start.</source>
<translation type="unfinished" />
</message>
<message>
<source>Where is the fire?</source>
<translation type="unfinished" />
</message>
<message>
<source>Where is the crew?</source>
<translation type="unfinished" />
</message>
<message>
<source>The route is saved.</source>
<translation type="unfinished" />
</message>
<message>
<source>Place the fire</source>
<translation type="unfinished" />
</message>
<message>
<source>Clear the route</source>
<translation type="unfinished" />
</message>
<message>
<source>Place the start</source>
<translation type="unfinished" />
</message>
<message>
<source>Start at my position</source>
<translation type="unfinished" />
</message>
<message>
<source>Add stop</source>
<translation type="unfinished" />
</message>
<message>
<source>The saved route</source>
<translation type="unfinished" />
</message>
<message>
<source>The saved route {name!r} is NO LONGER SAFE.</source>
<translation type="unfinished" />
</message>
<message>
<source>Plan it again</source>
<translation type="unfinished" />
</message>
<message>
<source>Pick a route to see it.</source>
<translation type="unfinished" />
</message>
<message>
<source>Plan a route, and press Save.</source>
<translation type="unfinished" />
</message>
<message>
<source>As planned at {time}</source>
<translation type="unfinished" />
</message>
<message>
<source>NO LONGER SAFE</source>
<translation type="unfinished" />
</message>
<message>
<source>A tablet on this laptop's Wi-Fi scans the code, and sees the map with your latest hazards. It can change nothing.</source>
<translation type="unfinished" />
</message>
<message>
<source>Start sharing</source>
<translation type="unfinished" />
</message>
<message>
<source>QR code</source>
<translation type="unfinished" />
</message>
<message>
<source>Network</source>
<translation type="unfinished" />
</message>
<message>
<source>Stop sharing</source>
<translation type="unfinished" />
</message>
<message>
<source>Network {address}</source>
<translation type="unfinished" />
</message>
<message>
<source>Share with tablets</source>
<translation type="unfinished" />
</message>
<message>
<source>Done</source>
<translation type="unfinished" />
</message>
<message>
<source>Back</source>
<translation type="unfinished" />
</message>
<message>
<source>GPS is off</source>
<translation type="unfinished" />
</message>
<message>
<source>GPS: no fix yet</source>
<translation type="unfinished" />
</message>
<message>
<source>GPS: good fix</source>
<translation type="unfinished" />
</message>
<message>
<source>GPS IS SILENT: the position is old</source>
<translation type="unfinished" />
</message>
<message>
<source>GPS FIX LOST: the position is old</source>
<translation type="unfinished" />
</message>
<message>
<source>REPLAY. {state}</source>
<translation type="unfinished" />
</message>
<message>
<source>Search</source>
<translation type="unfinished" />
</message>
<message>
<source>Search a name or position (Ctrl+F)</source>
<translation type="unfinished" />
</message>
<message>
<source>Found</source>
<translation type="unfinished" />
</message>
<message>
<source>Close road</source>
<translation type="unfinished" />
</message>
<message>
<source>Open road</source>
<translation type="unfinished" />
</message>
<message>
<source>Confirm</source>
<translation type="unfinished" />
</message>
<message>
<source>Copy {position}</source>
<translation type="unfinished" />
</message>
<message>
<source>Drag the points. A click adds one.</source>
<translation type="unfinished" />
</message>
<message>
<source>Limits</source>
<translation type="unfinished" />
</message>
<message>
<source>The road is open.</source>
<translation type="unfinished" />
</message>
<message>
<source>The road is confirmed.</source>
<translation type="unfinished" />
</message>
<message>
<source>No road is mapped here</source>
<translation type="unfinished" />
</message>
<message>
<source>None</source>
<translation type="unfinished" />
</message>
<message>
<source>Reshape</source>
<translation type="unfinished" />
</message>
<message>
<source>Delete</source>
<translation type="unfinished" />
</message>
<message>
<source>The limits are saved.</source>
<translation type="unfinished" />
</message>
<message>
<source>Stop here</source>
<translation type="unfinished" />
</message>
<message>
<source>None yet.</source>
<translation type="unfinished" />
</message>
<message>
<source>Settings</source>
<translation type="unfinished" />
</message>
<message>
<source>Recent maps</source>
<translation type="unfinished" />
</message>
<message>
<source>Finds the tracks to a fire, with no network.</source>
<translation type="unfinished" />
</message>
<message>
<source>Drop imagery here</source>
<translation type="unfinished" />
</message>
<message>
<source>Images or a folder of them, with road and elevation files if you have any. Or a map.</source>
<translation type="unfinished" />
</message>
<message>
<source>Open…</source>
<translation type="unfinished" />
</message>
<message>
<source>Try the demo</source>
<translation type="unfinished" />
</message>
<message>
<source>That failed, through a fault in Fireroad. What was saved is safe. The detail is in {path}.</source>
<translation type="unfinished" />
</message>
<message>
<source>Stop and quit</source>
<translation type="unfinished" />
</message>
<message>
<source>Mapping is under way. Wait for it, or cancel it.</source>
<translation type="unfinished" />
</message>
<message>
<source>Opening {name}…</source>
<translation type="unfinished" />
</message>
<message>
<source>Mapping, exporting or sharing is under way. Stop it?</source>
<translation type="unfinished" />
</message>
<message>
<source>Close this map</source>
<translation type="unfinished" />
</message>
<message>
<source>Day or night</source>
<translation type="unfinished" />
</message>
<message>
<source>The language changes when Fireroad is next started.</source>
<translation type="unfinished" />
</message>
<message>
<source>Copied {position}</source>
<translation type="unfinished" />
</message>
<message>
<source>Some imagery cannot be shown. Roads and routes still work. {cause}</source>
<translation type="unfinished" />
</message>
</context>
</TS>