#!/usr/bin/env bash
# Builds an archive for each system, and their checksums, in a folder: dist, unless one is given.
# It needs Go, tar and zip. VERSION names the release; without it, git does.
# TARGETS, such as "linux/amd64 windows/arm64", builds only some of the systems.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:-$root/dist}"
out=$(cd "${1:-$root/dist}" && pwd)
cd "$root"
version=${VERSION:-$(git describe --tags --always --dirty 2>/dev/null || echo devel)}
stage=$(mktemp -d)
trap 'rm -r "$stage"' EXIT
export CGO_ENABLED=0

# notice prints a file, under the name that it has within its module.
notice() { printf '\n======== %s\n\n' "$1" && cat "$2"; }

# notices prints the licence of all that is linked in: of each package, and of the folders above it.
notices() {
	echo "aoiviz is built with the following, each under its own terms."
	notice Go "$(go env GOROOT)/LICENSE"
	go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}|{{.Dir}}|{{$.Dir}}{{end}}{{end}}' ./cmd/aoiviz | grep . |
		while IFS='|' read -r module top dir; do
			compgen -G "$top/LICEN*" >/dev/null || [ -e "$top/COPYING" ] || { echo "$module has no licence" >&2; exit 1; }
			for ((; ${#dir} >= ${#top}; )); do
				for file in "$dir"/{LICEN*,COPYING*,NOTICE*,PATENTS}; do
					if [ -f "$file" ]; then echo "$module${file#"$top"}|$file"; fi
				done
				dir=${dir%/*}
			done
		done | sort -u | while IFS='|' read -r name file; do notice "$name" "$file"; done

	# The fonts' terms are in READMEs.
	notice "The Go fonts" "$(go list -m -f '{{.Dir}}' golang.org/x/image)/font/gofont/ttfs/README"
	notice "The bitmap fonts" "$(go list -m -f '{{.Dir}}' github.com/hajimehoshi/bitmapfont/v4)/README.md"
}

archives=()
all_targets=({linux,windows,darwin}/{amd64,arm64})
for target in ${TARGETS:-${all_targets[*]}}; do
	export GOOS=${target%/*} GOARCH=${target#*/}
	name=aoiviz-$version-${GOOS/darwin/macos}-$GOARCH
	echo "$name"
	go build -trimpath -gcflags=all=-dwarf=false -ldflags "-s -w -X main.release=$version" -o "$stage/$name/" ./cmd/aoiviz
	notices >"$stage/$name/NOTICES.txt"
	mkdir "$stage/$name/docs" "$stage/$name/assets"
	cp README.md "$stage/$name"
	cp assets/*.png assets/*.gif "$stage/$name/assets"
	cp docs/*.md docs/*.json docs/*.yaml "$stage/$name/docs"
	if [ $GOOS = windows ]; then
		archives+=("$name.zip")
		rm -f "$out/$name.zip" # zip would add to it
		(cd "$stage" && zip -qr "$out/$name.zip" "$name")
	else
		archives+=("$name.tar.gz")
		tar -C "$stage" -czf "$out/$name.tar.gz" "$name"
	fi
done

cd "$out"
if command -v sha256sum >/dev/null; then sum=(sha256sum); else sum=(shasum -a 256); fi
"${sum[@]}" "${archives[@]}" >SHA256SUMS
