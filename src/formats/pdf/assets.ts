// `scripts/vite-pdf.mjs` copies each of these files into a build and points its address at the copy.

export const FONT_FILES = {
  sans: new URL('../../../node_modules/@expo-google-fonts/inter/400Regular/Inter_400Regular.ttf', import.meta.url).href,
  sansBold: new URL('../../../node_modules/@expo-google-fonts/inter/600SemiBold/Inter_600SemiBold.ttf', import.meta.url)
    .href,
  sansItalic: new URL(
    '../../../node_modules/@expo-google-fonts/inter/400Regular_Italic/Inter_400Regular_Italic.ttf',
    import.meta.url,
  ).href,
  sansBoldItalic: new URL(
    '../../../node_modules/@expo-google-fonts/inter/600SemiBold_Italic/Inter_600SemiBold_Italic.ttf',
    import.meta.url,
  ).href,
  mono: new URL(
    '../../../node_modules/@expo-google-fonts/jetbrains-mono/400Regular/JetBrainsMono_400Regular.ttf',
    import.meta.url,
  ).href,
  monoBold: new URL(
    '../../../node_modules/@expo-google-fonts/jetbrains-mono/600SemiBold/JetBrainsMono_600SemiBold.ttf',
    import.meta.url,
  ).href,
  arabic: new URL(
    '../../../node_modules/@fontsource/noto-sans-arabic/files/noto-sans-arabic-arabic-400-normal.woff',
    import.meta.url,
  ).href,
  arabicBold: new URL(
    '../../../node_modules/@fontsource/noto-sans-arabic/files/noto-sans-arabic-arabic-600-normal.woff',
    import.meta.url,
  ).href,
  hebrew: new URL(
    '../../../node_modules/@fontsource/noto-sans-hebrew/files/noto-sans-hebrew-hebrew-400-normal.woff',
    import.meta.url,
  ).href,
  hebrewBold: new URL(
    '../../../node_modules/@fontsource/noto-sans-hebrew/files/noto-sans-hebrew-hebrew-600-normal.woff',
    import.meta.url,
  ).href,
  thai: new URL(
    '../../../node_modules/@fontsource/noto-sans-thai/files/noto-sans-thai-thai-400-normal.woff',
    import.meta.url,
  ).href,
  thaiBold: new URL(
    '../../../node_modules/@fontsource/noto-sans-thai/files/noto-sans-thai-thai-600-normal.woff',
    import.meta.url,
  ).href,
  devanagari: new URL(
    '../../../node_modules/@fontsource/noto-sans-devanagari/files/noto-sans-devanagari-devanagari-400-normal.woff',
    import.meta.url,
  ).href,
  devanagariBold: new URL(
    '../../../node_modules/@fontsource/noto-sans-devanagari/files/noto-sans-devanagari-devanagari-600-normal.woff',
    import.meta.url,
  ).href,
  simplified: new URL(
    '../../../node_modules/@fontsource/noto-sans-sc/files/noto-sans-sc-chinese-simplified-400-normal.woff',
    import.meta.url,
  ).href,
  simplifiedBold: new URL(
    '../../../node_modules/@fontsource/noto-sans-sc/files/noto-sans-sc-chinese-simplified-600-normal.woff',
    import.meta.url,
  ).href,
  traditional: new URL(
    '../../../node_modules/@fontsource/noto-sans-tc/files/noto-sans-tc-chinese-traditional-400-normal.woff',
    import.meta.url,
  ).href,
  traditionalBold: new URL(
    '../../../node_modules/@fontsource/noto-sans-tc/files/noto-sans-tc-chinese-traditional-600-normal.woff',
    import.meta.url,
  ).href,
  korean: new URL(
    '../../../node_modules/@fontsource/noto-sans-kr/files/noto-sans-kr-korean-400-normal.woff',
    import.meta.url,
  ).href,
  koreanBold: new URL(
    '../../../node_modules/@fontsource/noto-sans-kr/files/noto-sans-kr-korean-600-normal.woff',
    import.meta.url,
  ).href,
  japanese: new URL(
    '../../../node_modules/@expo-google-fonts/noto-sans-jp/400Regular/NotoSansJP_400Regular.ttf',
    import.meta.url,
  ).href,
  japaneseBold: new URL(
    '../../../node_modules/@fontsource/noto-sans-jp/files/noto-sans-jp-japanese-600-normal.woff',
    import.meta.url,
  ).href,
  maths: new URL(
    '../../../node_modules/@fontsource/noto-sans-math/files/noto-sans-math-latin-400-normal.woff',
    import.meta.url,
  ).href,
  symbols: new URL(
    '../../../node_modules/@fontsource/noto-sans-symbols-2/files/noto-sans-symbols-2-symbols-400-normal.woff',
    import.meta.url,
  ).href,
  emoji: new URL('../../../node_modules/@fontsource/noto-emoji/files/noto-emoji-emoji-400-normal.woff', import.meta.url)
    .href,
}

export type FontFile = keyof typeof FONT_FILES

export const HARFBUZZ_WASM = new URL('../../../node_modules/harfbuzzjs/dist/harfbuzz.wasm', import.meta.url).href
export const PDFJS_WORKER = new URL('../../../node_modules/pdfjs-dist/legacy/build/pdf.worker.min.mjs', import.meta.url)
  .href
