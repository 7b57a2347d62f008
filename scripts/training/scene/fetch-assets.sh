#!/usr/bin/env bash
# Unpacks the typefaces, style sheets, icons and photographs for training, without installing them.
# Usage: fetch-assets.sh ASSET_FOLDER
set -euo pipefail
"$(dirname "$0")/../shapes/fetch-fonts.sh" "$1/fonts"
cd "$1"
mkdir -p icons photos

npm install --prefix . --ignore-scripts --legacy-peer-deps bootstrap@5 element-ui@2 antd@4 98.css xp.css 7.css \
  bootstrap-icons @vscode/codicons @fortawesome/fontawesome-free lucide-static

for family in victor-mono ma-shan-zheng caveat special-elite; do
  mkdir -p "fonts/$family"
  tar -xzf "$(npm pack --silent "@expo-google-fonts/$family")" -C "fonts/$family" --wildcards '*_400*.ttf'
done

apt-get download fonts-lxgw-wenkai fonts-dancingscript tango-icon-theme famfamfam-silk mate-backgrounds
for package in *.deb; do dpkg-deb --extract "$package" debian; done
cp -r debian/usr/share/fonts fonts/more
# Icons that show letters would teach that letters are not text.
find debian/usr/share/icons/{silk,Tango/16x16,Tango/32x32} -type f -name '*.png' \
  -not -name 'text_*' -not -path '*/animations/*' -exec cp {} icons \;
mogrify -path photos -resize 800x debian/usr/share/backgrounds/mate/nature/*.jpg
rm -r -- debian *.deb *.tgz
