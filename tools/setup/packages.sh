#!/bin/sh
# Install what the named groups lack. On a system other than Debian 12, say
# what is missing. The groups are those of packages.txt, and of $KOBJ_PACKAGES,
# where make gathers what the CPUs and machines need.
#
# usage: packages.sh GROUP...
set -eu
here=$(dirname "$0")
# shellcheck source=tools/setup/common.sh
. "$here/common.sh"

packages=
proofs=
while read -r group package proof; do
	case " $* " in
	*" $group "*) ;;
	*) continue ;;
	esac
	[ -e "$proof" ] || command -v "$proof" >/dev/null || {
		packages="$packages $package"
		proofs="$proofs $proof"
	}
done <<END
$(cat "$here/packages.txt")
$(echo "${KOBJ_PACKAGES-}" | tr ' :' '\n ' | sort -u)
END
[ -n "$packages" ] || exit 0

grep -qs '^12\.' /etc/debian_version ||
    die "missing:$proofs (on Debian 12, the packages:$packages)"

say "Installing with apt-get:$packages"
[ "$(id -u)" -eq 0 ] && sudo= || sudo=sudo
$sudo apt-get -qq update
# shellcheck disable=SC2086 # a list of words
$sudo env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install --no-install-recommends $packages </dev/null
