#!/bin/sh
# Installs Fireroad for this user alone. The program's archive follows this script.
set -eu

folder=$HOME/.local/opt/fireroad
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
fail() { echo "Error: $*" >&2; exit 1; }

# An earlier version is replaced only once the new one is unpacked and seen to start.
mkdir -p "$folder" "$menu" "$HOME/.local/bin"
rm -rf "$folder"/.draft.*
draft=$(mktemp -d "$folder/.draft.XXXXXX")
trap 'rm -rf "$draft"; rmdir "$folder" 2>/dev/null || true' EXIT
trap 'exit 1' INT TERM HUP
echo "Installing Fireroad in $folder"
script_lines=$(sed -n '/^# ARCHIVE$/{=;q;}' "$0")
tail -n "+$((script_lines + 1))" "$0" | tar -xzf - --no-same-owner -C "$draft" ||
    fail "The installer is damaged or the disk is full. Copy it again, or free 1 GB."
"$draft/fireroad" --help >/dev/null ||
    fail "This build does not run on this computer. It needs one made on a Linux as old as this."
[ ! -e "$folder/_internal" ] || mv "$folder/_internal" "$draft/.earlier"
mv -f "$draft"/* "$folder"
command=$HOME/.local/bin/fireroad
if [ ! -e "$command" ] && [ ! -L "$command" ]; then
    ln -s "$folder/fireroad" "$command"
elif [ "$(readlink "$command")" != "$folder/fireroad" ]; then
    echo "$command is another program, and was left alone. This one is $folder/fireroad"
fi
case :$PATH: in
*:"$HOME/.local/bin":* | *:"$HOME/.local/bin/":*) ;;
*) echo "$HOME/.local/bin is not on your PATH. Add it, or type $folder/fireroad for fireroad." ;;
esac

# The menu's own quoting rules, for a home folder with any name.
program=$(printf %s "$folder/fireroad" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
cat >"$menu/fireroad.desktop" <<END
[Desktop Entry]
Type=Application
Name=Fireroad
Comment=Find dirt tracks in aerial images, and plan routes to a fire
Exec="$program" %f
Icon=$folder/_internal/fireroad_desktop/icon.svg
Categories=Science;Geography;
END

echo "Fireroad is in the menu. To remove it: sh '$folder/uninstall.sh'"
exit 0
# ARCHIVE
