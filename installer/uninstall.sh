#!/bin/sh
# Removes what the installer wrote. Maps and settings stay, even those in the program's folder.
set -eu

folder=$HOME/.local/opt/fireroad
command=$HOME/.local/bin/fireroad

[ "$(readlink "$command")" != "$folder/fireroad" ] || rm "$command"
rm -f "${XDG_DATA_HOME:-$HOME/.local/share}/applications/fireroad.desktop"
rm -rf "$folder/_internal"
rm -f "$folder/fireroad" "$folder/THIRD-PARTY-NOTICES.txt" "$folder/uninstall.sh"
rmdir "$folder" 2>/dev/null || echo "Your files in $folder were kept."
echo "Fireroad is removed. Your maps are where you left them."
