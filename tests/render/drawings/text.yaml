# Each drawing fills a viewBox of 180 x 120. Its root has the bundled text font, at 24 units.
plain: <text x="20" y="60">Wave Tag</text>
anchors: <text x="90" y="40" text-anchor="middle">Middle</text><text x="160" y="90" text-anchor="end">End</text>
anchored-spans: <text x="90" y="60" text-anchor="middle">Big <tspan dy="-8" fill="red">red</tspan><tspan dy="8"> cat</tspan></text>
anchored-rtl: <text x="160" y="60" direction="rtl">Right</text>
alignment-baseline: >-
  <path d="M10 60H170" stroke="red"/><g font-size="44">
  <text x="15" y="60" alignment-baseline="middle">8</text><text x="45" y="60" alignment-baseline="central">8</text>
  <text x="75" y="60" alignment-baseline="hanging">8</text><text x="105" y="60" alignment-baseline="text-after-edge">8</text>
  <text x="135" y="60" alignment-baseline="before-edge">8</text></g>
dominant-baseline: >-
  <path d="M10 60H170" stroke="red"/><g font-size="40">
  <text x="12" y="60" dominant-baseline="middle">8</text><text x="34" y="60" dominant-baseline="central">8</text>
  <text x="56" y="60" dominant-baseline="hanging">8</text><text x="78" y="60" dominant-baseline="mathematical">8</text>
  <text x="100" y="60" dominant-baseline="ideographic">8</text><text x="122" y="60" dominant-baseline="text-before-edge">8</text>
  <text x="144" y="60" dominant-baseline="text-after-edge">8</text></g>
baseline-of-a-span: <text x="20" y="60" font-size="40">A<tspan font-size="20" alignment-baseline="hanging">BC</tspan>D</text>
baseline-shift: <text x="20" y="70" font-size="40">H<tspan baseline-shift="sub" font-size="26">2</tspan>O<tspan style="baseline-shift:super;font-size:65%">3</tspan></text>
baseline-shift-nested: <text x="20" y="80">a<tspan baseline-shift="12">b<tspan fill="red">c<tspan baseline-shift="50%">d</tspan></tspan></tspan>e</text>
baseline-shift-on-text: <text x="20" y="80" baseline-shift="20">Level</text>
hidden-span: <text x="20" y="60">One <tspan visibility="hidden">two</tspan> three</text>
undisplayed-span: <text x="20" y="60">One <tspan display="none">two</tspan> three</text>
visible-span: <text x="20" y="60" visibility="hidden">One <tspan visibility="visible">two</tspan> three</text>
faint-span: <text x="20" y="60" font-weight="bold">One <tspan opacity="0.2">two</tspan> <tspan fill-opacity=".5">three</tspan></text>
dashed-stroke: <text x="15" y="90" font-size="90" font-weight="bold" fill="none" stroke="navy" stroke-width="3" stroke-dasharray="9 9">HIT</text>
mitred-stroke: <text x="15" y="90" font-size="80" font-weight="bold" fill="gold" stroke="navy" stroke-width="12" paint-order="stroke">WE</text>
bevelled-stroke: <text x="15" y="90" font-size="80" font-weight="bold" fill="gold" stroke="navy" stroke-width="14" stroke-linejoin="bevel" paint-order="stroke">HE</text>
round-stroke: <text x="15" y="90" font-size="80" font-weight="bold" fill="gold" stroke="navy" stroke-width="14" stroke-linejoin="round" paint-order="stroke">HE</text>
gradient-fill: >-
  <linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>
  <text x="15" y="80" font-size="60" font-weight="bold" fill="url(#g)">Hello</text>
gradient-fill-down: >-
  <linearGradient id="g" x2="0" y2="1"><stop offset=".3" stop-color="red"/><stop offset=".7" stop-color="blue"/></linearGradient>
  <text x="15" y="80" font-size="60" font-weight="bold" fill="url(#g)">Hello</text>
gradient-outline: >-
  <linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>
  <text x="15" y="80" font-size="60" font-weight="bold" fill="white" stroke="url(#g)" stroke-width="3">Hello</text>
gradient-span: >-
  <linearGradient id="g" gradientUnits="userSpaceOnUse" x1="60" x2="160"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>
  <text x="15" y="80" font-size="50" font-weight="bold">A <tspan fill="url(#g)">BCD</tspan></text>
plain-span-in-gradient: >-
  <linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>
  <text x="15" y="80" font-size="50" font-weight="bold" fill="url(#g)">AB<tspan fill="lime">C</tspan>D</text>
kerned-by-x: <text x="15 50 75 130" y="60" font-size="36">KERNS</text>
kerned-by-dx: <text x="15" y="60" font-size="36" dx="0 10 -4 14" dy="0 0 12 -12">KERNS</text>
kerned-across-spans: <text x="15" y="60" font-size="30" dx="0 6 6 6 6">AB<tspan fill="red" dx="20">CD</tspan>E</text>
kerned-and-anchored: <text x="90" y="60" font-size="30" text-anchor="middle" dx="0 8 8 8">WIDE</text>
kerned-with-spaces: |
  <text x="15" y="60" dx="0 0 0 12 0 8">
    ab   cd ef
  </text>
rotated-letters: <text x="20" y="70" font-size="40" rotate="0 20 -20">TILTS</text>
underline: <text x="15" y="50" font-size="36" text-decoration="underline">Under it</text><text x="15" y="100" font-size="36">A <tspan style="text-decoration:underline" fill="red">word</tspan></text>
strike-through: <text x="15" y="50" font-size="36" style="text-decoration-line:line-through">Struck</text><text x="15" y="100" font-size="36" text-decoration="overline underline">Both</text>
word-spacing: <text x="15" y="60" word-spacing="20">a b c d</text>
letter-spacing: <text x="15" y="40" letter-spacing="4">Spaced</text><g letter-spacing=".2em" font-size="10"><text x="15" y="90" font-size="30">Spaced</text></g>
small-caps: <text x="12" y="60" font-size="28" font-variant="small-caps">Small Caps</text>
small-caps-imitated: <text x="12" y="60" font-family="DejaVu Sans" font-size="20" style="font-variant-caps:small-caps">Small Caps</text>
small-caps-shorthand: <text x="12" y="60" style="font:italic small-caps bold 26px 'Source Sans 3'">Small Caps</text>
text-length: <text x="15" y="40" textLength="150">Wide</text><text x="15" y="90" textLength="60">Narrower</text>
preserved-spaces: <text x="15" y="60" xml:space="preserve">  a    b</text>
collapsed-spaces: <text x="15" y="60">  a      b   c</text>
size-keywords: <text x="15" y="40" font-size="x-large">Large</text><text x="15" y="90" font-size="2rem">Rem</text>
no-font-size: <g font-size="initial"><text x="15" y="60">The default size</text></g>
clipped-text: <clipPath id="c"><circle cx="70" cy="55" r="35"/></clipPath><text x="15" y="75" font-size="60" clip-path="url(#c)">Clipped</text>
clipped-by-share: >-
  <clipPath id="c" clipPathUnits="objectBoundingBox"><rect width=".5" height="1"/></clipPath>
  <text x="15" y="75" font-size="40" clip-path="url(#c)">Clipped</text>
group-clipped-by-share: >-
  <clipPath id="c" clipPathUnits="objectBoundingBox"><rect width=".5" height="1"/></clipPath>
  <g clip-path="url(#c)"><rect x="15" y="90" width="20" height="10"/><text x="15" y="75" font-size="30">Clipped</text></g>
masked-by-share: >-
  <mask id="m" maskContentUnits="objectBoundingBox"><rect width=".5" height="1" fill="white"/></mask>
  <text x="15" y="75" font-size="40" mask="url(#m)">Masked</text>
text-as-clip: <clipPath id="c"><text x="15" y="80" font-size="60" font-weight="bold">Clip</text></clipPath><rect width="180" height="65" fill="red" clip-path="url(#c)"/>
text-on-a-path: <path id="p" d="M15 90Q90 0 165 90" fill="none"/><text><textPath href="#p" startOffset="50%" text-anchor="middle">Round</textPath></text>
switch-by-language: <switch><text x="20" y="60" systemLanguage="de">Feuer</text><text x="20" y="60">Fire</text></switch>
switch-of-shapes: <switch><rect width="90" height="90" requiredExtensions="urn:none"/><text x="20" y="60">Second</text><circle r="90"/></switch>
text-turned-about-centre: <text x="50" y="68" transform="rotate(30)" transform-origin="center">Turned</text>
text-turned-about-itself: <text x="20" y="50" style="transform:rotate(20deg);transform-origin:center;transform-box:fill-box">Turned</text>
text-with-shadow: <filter id="f"><feDropShadow dx="3" dy="3" stdDeviation="1" flood-color="red"/></filter><text x="20" y="70" font-size="40" filter="url(#f)">Shadow</text>
text-by-use: <defs><text id="t" y="30">Used</text></defs><use href="#t" x="20" fill="red"/><use href="#t" x="10%" y="50%"/>
text-transform: <text x="15" y="60" style="text-transform:uppercase">Shout</text>
font-features: <text x="15" y="60" font-size="40" style="font-feature-settings:'smcp'">Feature</text>
old-style-figures: <text x="15" y="60" font-size="40" style="font-variant-numeric:oldstyle-nums">345679</text>
radial-reflect-text: >-
  <radialGradient id="g" r=".2" spreadMethod="reflect"><stop stop-color="gold"/><stop offset="1" stop-color="navy"/></radialGradient>
  <text x="10" y="80" font-size="70" font-weight="bold" fill="url(#g)">Hag</text>
baseline-shift-powers: <text x="10" y="90" font-size="40">a<tspan baseline-shift="super" font-size="70%">b<tspan baseline-shift="super" font-size="70%">c</tspan>d</tspan>e</text>
baseline-shift-inherit: <text x="10" y="90">a<tspan baseline-shift="20">b<tspan baseline-shift="baseline">c</tspan><tspan baseline-shift="inherit">d</tspan></tspan>e</text>
baseline-shift-on-path: >-
  <path id="p" d="M50 110L170 30" fill="none"/>
  <text><textPath href="#p">aa<tspan baseline-shift="15">bb<tspan baseline-shift="15">cc</tspan></tspan>e</textPath></text>
font-shorthand-sizes: >-
  <text x="10" y="40" style="font:bold x-large 'Source Sans 3'">Hag</text><text x="80" y="40" style="font:1.5rem 'Source Sans 3'">Hag</text>
  <text x="10" y="100" font-size="xxx-large">Hag</text>
