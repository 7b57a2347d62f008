/** The failures of one system's parts. */
export const ZH_CN_PLATFORM_CAUSES: Record<string, [message: string, fix: string]> = {
  clipboard_busy: ['剪贴板正被其他程序占用。', '请重试；如果一直如此，请关闭占用它的剪贴板管理器或远程桌面。'],
  clipboard_unavailable: ['读取剪贴板的组件无法加载。', '请重新安装 Sightbridge。识别文件不受影响。'],
  no_wl_clipboard: ['在此 Wayland 桌面上使用剪贴板需要 wl-clipboard。', '请安装系统的 wl-clipboard 软件包。'],
  no_visual_cpp: [
    '缺少 Microsoft Visual C++ 运行库，或其版本过旧。',
    '请从微软官网安装最新的 Visual C++ 可再发行程序包，运行 `sightbridge stop`，然后重试。',
  ],
  part_not_loaded: ['Sightbridge 的一个组件无法在本机加载。', '请确认系统版本符合要求，并在本机重新安装 Sightbridge。'],
};
