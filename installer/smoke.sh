#!/usr/bin/env bash
# Uses an installed Fireroad in the present folder: maps, routes, exports and shares.
# It needs only bash and the core utilities, so it runs in a bare root and in Git for Windows.
#
#   smoke.sh PROGRAM [IMAGE]      without an image, it maps the demo's
set -euo pipefail
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR
fireroad=$1 map="São João.gpkg"

"$fireroad" --version
"$fireroad" doctor
"$fireroad" demo --no-window --out demo >/dev/null
"$fireroad" map "${2:-$(ls demo/*.tif)}" -o "$map"

# Any map will do: the route runs from one dead end's entrance towards another's.
mapfile -t ends < <("$fireroad" dead-ends "$map" | grep -oE -- '-?[0-9]+\.[0-9]+,-?[0-9]+\.[0-9]+')
"$fireroad" position "${ends[0]}" | grep -i mgrs
"$fireroad" places "$map" --name "Água" --kind water --at "${ends[0]}"
"$fireroad" route "$map" --from "Água" --to "${ends[-1]}" --save In --picture route.png

# The refusal of an unknown ending lists the known ones.
endings=$({ "$fireroad" export "$map" -o out.unknown 2>&1 || true; } | sed -n 's/.*one of: //p')
mapfile -t endings < <(grep -oE '(\.[a-z]+)+' <<<"$endings")
((${#endings[@]} >= 10))
for ending in "${endings[@]}"; do
    "$fireroad" export "$map" -o "out$ending" >/dev/null
    test -s "out$ending"
    wc -c "out$ending"
done
"$fireroad" route out.gpkg --from "Água" --to "${ends[-1]}" >/dev/null
echo '<osm version="0.6"><node id="1" lat="39.5" lon="-8"/><node id="2" lat="39.51" lon="-8"/>
<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="track"/></way></osm>' > known.osm
"$fireroad" map -o known.gpkg --roads known.osm >/dev/null

coproc server { exec "$fireroad" serve "$map" 2>/dev/null; }
trap 'kill $!' EXIT
read -rt 60 url <&"${server[0]}"
[[ $url =~ ^http://127\.0\.0\.1:([0-9]+)(/.*/) ]]
for path in "" page/main.js api/map api/downloads "api/route?from=${ends[0]}&to=${ends[-1]}"; do
    exec 3<>"/dev/tcp/127.0.0.1/${BASH_REMATCH[1]}"
    printf 'GET %s HTTP/1.0\r\n\r\n' "${BASH_REMATCH[2]}$path" >&3
    [[ $(cat <&3) == "HTTP/1.0 200"* ]]
done
echo "The command line works."
