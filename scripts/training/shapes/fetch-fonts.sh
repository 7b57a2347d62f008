#!/usr/bin/env bash
# Unpacks the typefaces for training into a folder, without installing them. Usage: fetch-fonts.sh FONT_FOLDER
# The typefaces of the test corpus (see .ci/run) and fonts-urw-base35 are taken from the system.
set -euo pipefail
mkdir -p "$1"
cd "$1"

debian=(
  adf-gillius agave anonymous-pro arphic-ukai arphic-uming cabin cantarell cmu comic-neue courier-prime
  crosextra-caladea crosextra-carlito ebgaramond fantasque-sans font-awesome freefont-ttf go hermit karla lato
  league-mono linuxlibertine manrope materialdesignicons-webfont monoid mononoki naver-d2coding noto-color-emoji
  oldstandard oxygen paratype quicksand roboto-slab stix symbola terminus wine wqy-zenhei
)
google=(
  cascadia-code dm-mono fira-mono fira-sans geist-mono gelasio ibm-plex-mono ibm-plex-sans montserrat overpass-mono
  roboto-mono source-code-pro source-sans-3 space-mono ubuntu ubuntu-mono
)

apt-get download "${debian[@]/#/fonts-}"
for package in *.deb; do dpkg-deb --extract "$package" debian; done
npm pack --silent "${google[@]/#/@expo-google-fonts/}"
for package in *.tgz; do
  mkdir -p "${package%.tgz}"
  tar -xzf "$package" -C "${package%.tgz}" --wildcards '*_[47]00*.ttf' '*LICENSE*'
done
rm -- *.deb *.tgz
find . \( -name '*.woff*' -o -name '*.fon' \) -delete
