#!/bin/sh
# Puts Fivefoot in this user's application menu, and makes a .vttmap open on a double click.
# usage: install.sh [PATH/TO/vtt | --remove]
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/fivefoot.desktop
types=$data/mime/packages/fivefoot.xml
icon=$data/icons/hicolor/scalable/apps/fivefoot.svg

first_file() {
    for path in "$@"; do
        if [ -f "$path" ]; then realpath --no-symlinks "$path"; return; fi
    done
}

if [ "${1:-}" = --remove ]; then
    rm -f "$entry" "$types" "$icon"
    said="Fivefoot is off the menu."
else
    if [ $# -gt 0 ]; then
        vtt=$(first_file "$1")
    else
        vtt=$(first_file "$here/../vtt" "$here/../../.venv/bin/vtt" "$(command -v vtt || true)")
    fi
    if [ -z "$vtt" ]; then
        echo "Can't find vtt. Run Fivefoot once first, or give its path: $0 PATH/TO/vtt" >&2
        exit 1
    fi
    mkdir -p "$(dirname "$entry")" "$(dirname "$types")" "$(dirname "$icon")"
    # A desktop entry unescapes its values once, and then the quoted arguments in them.
    quoted=$(printf '%s' "$vtt" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    # GLib looks for the program before it unescapes a %, and ignores the entry if it finds none.
    case $vtt in *%*) through="env " ;; *) through="" ;; esac
    { grep -v '^Exec=' "$here/fivefoot.desktop"; printf 'Exec=%s"%s" %%f\n' "$through" "$quoted"; } > "$entry"
    cp "$here/fivefoot.xml" "$types"
    cp "$(first_file "$here/fivefoot.svg" "$here/../../assets/icon.svg")" "$icon"
    said="Fivefoot is on the menu, and opens .vttmap files."
fi
if command -v update-mime-database > /dev/null && [ -d "$data/mime" ]; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database > /dev/null; then update-desktop-database -q "$data/applications" || true; fi
if [ -f "$entry" ] && command -v gio > /dev/null; then gio mime application/x-vttmap fivefoot.desktop > /dev/null || true; fi
echo "$said"
