appId: app.sightbridge.Sightbridge
productName: Sightbridge
artifactName: ${name}-${version}-${os}-${arch}.${ext}
directories:
  output: release
  buildResources: resources/packaging
icon: resources/icons/icon.png

# The archive holds only what Electron runs. The hook adds Node, the bridge, the weights and the notices beside it.
files:
  - dist/desktop
  - dist/renderer
  - resources/icons
  - resources/sample.png
  - resources/plugin
  - '!**/node_modules/{@gutenye,@img,sharp,mupdf,heic-decode,libheif-js,detect-libc,semver}/**'
afterPack: scripts/add-runtime.js
# Every native module comes prebuilt for Node-API.
npmRebuild: false
electronLanguages: [en, en-US, zh-CN, zh_CN]

electronFuses:
  runAsNode: false
  enableCookieEncryption: false # The app keeps no cookies, and this would ask for the keychain at every start.
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  resetAdHocDarwinSignature: true

win:
  target: nsis
nsis:
  oneClick: true
  perMachine: false

mac:
  target: dmg
  category: public.app-category.developer-tools
  # On Intel. scripts/package.js raises it for Apple silicon.
  minimumSystemVersion: 13.4.0
  hardenedRuntime: true
  entitlements: resources/packaging/entitlements.plist
  entitlementsInherit: resources/packaging/entitlements.plist

linux:
  target: [AppImage, deb]
  # The name `sightbridge` is the command's.
  executableName: sightbridge-app
  syncDesktopName: true
  category: Development
  synopsis: Turns screenshots and scans into exact text
  maintainer: The Sightbridge authors
deb:
  recommends: [libappindicator3-1, wl-clipboard]
