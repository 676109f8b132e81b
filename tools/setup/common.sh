# shellcheck shell=sh
# Shared by the scripts that download or build something once.

cache=${KOBJ_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/kobj}

say()
{
	printf '%s\n' "$*" >&2
}

die()
{
	say "${0##*/}: $*"
	exit 1
}

# cached NAME FUNCTION: have FUNCTION fill the directory that it is given,
# unless $cache/NAME exists. The name appears only on success, so work that
# was interrupted is never mistaken for finished work.
cached()
(
	[ ! -d "$cache/$1" ] || exit 0
	mkdir -p "$(dirname "$cache/$1")"
	exec 9>"$cache/$1.lock"
	flock 9
	[ ! -d "$cache/$1" ] || exit 0
	rm -rf "$cache/$1.partial"
	mkdir "$cache/$1.partial"
	"$2" "$cache/$1.partial"
	mv "$cache/$1.partial" "$cache/$1"
)
