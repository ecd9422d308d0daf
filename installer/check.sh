#!/usr/bin/env bash
# Tries the Linux installer in a minimal Debian with no Python and no network, as a plain user.
# Run it as root. It needs debootstrap, iproute2, xvfb, xdotool and imagemagick.
#
#   check.sh INSTALLER IMAGE ROOT      ROOT is made with debootstrap, unless it exists
set -euo pipefail
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR
installer=$1 image=$2 root=$(realpath -m "$3") here=$(dirname "$0")
home="/home/João Silva" desktop_packages=libgl1,libegl1,libxcb1,fontconfig-config,fonts-dejavu-core

if [[ ${4:-} != --isolated ]]; then
    if [[ ! -e $root ]]; then
        debootstrap --variant=minbase --include=$desktop_packages "${SUITE:-bookworm}" "$root"
    fi
    exec unshare --net --mount --pid --fork --mount-proc bash "$0" "$@" --isolated
fi

as_user() {
    chroot --userspec=1000:1000 "$root" env -i -C "$home" HOME="$home" DISPLAY="${DISPLAY:-}" \
        PATH="$home/.local/bin:/usr/bin:/bin" "$@"
}

[[ $root != / && -f $root/var/log/bootstrap.log ]]
[[ -z $(find "$root/usr" -name 'python*' -type f -executable) ]]
ip link set lo up
mount -t proc proc "$root/proc"
for folder in /tmp /dev/shm /home /media; do mount -t tmpfs tmpfs "$root$folder"; done
install -d -o 1000 -g 1000 "$root$home"
install -m 644 "$installer" "$root/media/fireroad.run"
install -m 644 "$image" "$here/smoke.sh" "$root/media"
menu_entry=$root$home/.local/share/applications/fireroad.desktop
program=$root$home/.local/opt/fireroad

as_user sh /media/fireroad.run
grep '^Exec=' "$menu_entry"
test -s "$root$(sed -n 's/^Icon=//p' "$menu_entry")"
test -s "$program/THIRD-PARTY-NOTICES.txt"
[[ -z $(find "$program" -iname '*torch*') ]]
as_user bash /media/smoke.sh fireroad "/media/$(basename "$image")"

# The screen is outside the root, and reached through this namespace's abstract socket.
coproc screen { exec Xvfb -displayfd 1 -screen 0 1366x768x24 -nolisten tcp -nolisten unix; }
read -rt 30 number <&"${screen[0]}"
export DISPLAY=:$number
as_user fireroad "/media/$(basename "$image")" &
window=$(timeout 60 xdotool search --sync --onlyvisible --name '^Fireroad$')

# The window maps in a spawned process, and takes the map's name once that is done.
for _ in {1..40}; do
    [[ $(xdotool getwindowname "$window") == Fireroad ]] || break
    xdotool windowfocus "$window" key ctrl+Return sleep 3
done
sleep 4 # for the imagery to be drawn
import -window root "$root/window.png"
[[ $(xdotool getwindowname "$window") == *" - Fireroad" ]]
echo "The window opens, and maps the image. See $root/window.png."

cp "$root$home/São João.gpkg" "$program/mine.gpkg"
as_user sh /media/fireroad.run
as_user sh "$home/.local/opt/fireroad/uninstall.sh"
[[ ! -e $menu_entry && ! -L $root$home/.local/bin/fireroad && $(ls -A "$program") == mine.gpkg ]]
cmp "$root$home/São João.gpkg" "$program/mine.gpkg"
echo "It installs again, and uninstalls leaving the maps. All is well."
