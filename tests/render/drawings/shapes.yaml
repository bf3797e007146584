# `PICTURE` stands for a square PNG of rings, with a mark in one corner.
em-lengths: <g font-size="20"><rect x="1em" y="1em" width="4em" height="2em"/><circle cx="7em" cy="4em" r="1em" style="font-size:18px;stroke:red;stroke-width:.3em"/></g>
em-inherited: <g font-size="10" stroke-width="1em" stroke="red"><path d="M20 30H160" font-size="30" stroke-dasharray="1em .5em"/></g>
units: <rect x="5mm" y="10pt" width="1in" height="2cm"/><circle cx="85%" cy="50%" r="10%"/>
geometry-in-css: <style>circle{r:40px;cx:90px;cy:60px}rect{width:30px;height:50px}</style><circle/><rect x="10" y="10"/>
hairline: <g transform="scale(10)"><rect x="3" y="2" width="10" height="8" style="fill:none;stroke:#000;stroke-width:2;vector-effect:non-scaling-stroke"/></g>
hairline-dashed: <g transform="scale(5)" stroke="#000" stroke-width="3" stroke-dasharray="12 8"><path d="M4 10H32" vector-effect="non-scaling-stroke"/></g>
picture: <image x="30" y="10" width="100" height="100" href="PICTURE"/>
picture-sliced: <image x="20" y="20" width="140" height="60" preserveAspectRatio="xMinYMax slice" href="PICTURE"/>
picture-turned: <image x="40" y="10" width="100" height="100" href="PICTURE" transform="rotate(90)" transform-origin="center"/>
picture-turned-about-itself: <image x="20" y="20" width="70" height="70" href="PICTURE" style="transform:rotate(90deg);transform-box:fill-box;transform-origin:50% 50%"/>
picture-clipped-by-share: >-
  <clipPath id="c" clipPathUnits="objectBoundingBox"><circle cx=".5" cy=".5" r=".5"/></clipPath>
  <image x="30" y="10" width="100" height="100" href="PICTURE" clip-path="url(#c)"/>
picture-in-a-mask: <mask id="m"><image x="30" y="10" width="100" height="100" href="PICTURE"/></mask><rect width="180" height="120" mask="url(#m)"/>
picture-in-a-symbol: <symbol id="s" viewBox="0 0 1 1"><image width="1" height="1" href="PICTURE"/></symbol><use href="#s" x="30" y="10" width="100" height="100"/>
picture-in-a-pattern: <pattern id="p" width="60" height="60" patternUnits="userSpaceOnUse" viewBox="0 0 1 1"><image width="1" height="1" href="PICTURE"/></pattern><rect width="180" height="120" fill="url(#p)"/>
origin-of-a-shape: <rect x="60" y="50" width="60" height="20" transform="rotate(45)" transform-origin="center"/><rect x="10" y="10" width="20" height="10" transform="scale(2)" transform-origin="10 10"/>
origin-in-own-box: <path d="M20 20h60v20H20z" style="transform:rotate(45deg);transform-origin:center;transform-box:fill-box"/><g style="transform:scale(2);transform-origin:right bottom;transform-box:fill-box"><circle cx="140" cy="80" r="12"/></g>
css-transforms: <rect width="40" height="20" style="transform:translate(50px, 20px) rotate(.1turn) scaleX(2)"/><circle r="12" style="transform:translateX(80%) translateY(60px)"/>
css-single-transforms: <rect width="40" height="20" style="translate:60px 30px;rotate:30deg;scale:2"/>
media-query: <style>.big{display:none} @media (min-width:80px){.big{display:inline}.tiny{display:none}}</style><circle class="big" cx="90" cy="60" r="50" fill="green"/><rect class="tiny" width="60" height="60" fill="red"/>
media-dark: <style>circle{fill:green} @media (prefers-color-scheme:dark){circle{fill:red}} @media all and (max-width:9px), (orientation:landscape){rect{fill:blue}}</style><circle cx="90" cy="60" r="40"/><rect width="40" height="40"/>
important: <style>rect{fill:green!important}</style><rect x="20" y="20" width="90" height="70" style="fill:red"/>
css-variables: <style>:root{--ink:green}rect{fill:var(--ink)}circle{fill:var(--none, blue)}</style><rect x="20" y="20" width="60" height="70"/><circle cx="130" cy="60" r="30"/>
current-color: <g color="teal"><rect x="20" y="20" width="90" height="70" fill="currentColor"/></g>
markers: <marker id="m" viewBox="0 0 10 10" refX="5" refY="5" markerWidth="5" markerHeight="5" orient="auto-start-reverse"><path d="M0 0L10 5L0 10z" fill="context-stroke"/></marker><path d="M30 30L150 90" stroke="red" stroke-width="4" marker-start="url(#m)" marker-end="url(#m)"/>
path-length: <circle cx="90" cy="60" r="40" fill="none" stroke="navy" stroke-width="12" pathLength="100" stroke-dasharray="75 25"/>
gradients: >-
  <radialGradient id="r" fx=".2" fy=".2"><stop stop-color="white"/><stop offset="1" stop-color="navy"/></radialGradient>
  <linearGradient id="l" x2=".3" spreadMethod="reflect"><stop stop-color="red"/><stop offset="1" stop-color="red" stop-opacity="0"/></linearGradient>
  <circle cx="45" cy="60" r="40" fill="url(#r)"/><rect x="95" y="20" width="80" height="80" fill="url(#l)"/>
blend-mode: <rect x="20" y="20" width="90" height="70" fill="cyan"/><circle cx="110" cy="70" r="40" fill="yellow" style="mix-blend-mode:multiply"/>
css-filter: <circle cx="80" cy="55" r="35" fill="gold" style="filter:drop-shadow(8px 8px 2px navy)"/>
nested-svg: <svg x="20" y="20" width="80" height="60" viewBox="0 0 10 10" preserveAspectRatio="xMinYMin slice"><circle cx="5" cy="5" r="6"/></svg>
paint-order: <circle cx="90" cy="60" r="35" fill="gold" stroke="navy" stroke-width="24" paint-order="stroke"/>
conditional-shape: <rect width="90" height="90" systemLanguage="de"/><circle cx="130" cy="60" r="30" systemLanguage="fr, en-US, en"/>
coloured-shadow: <filter id="f" color-interpolation-filters="sRGB"><feDropShadow dx="8" dy="8" stdDeviation="0" flood-color="teal"/></filter><rect x="40" y="10" width="90" height="90" fill="gold" filter="url(#f)"/>
radial-repeat: >-
  <radialGradient id="g" r=".25" spreadMethod="repeat"><stop stop-color="gold"/><stop offset=".3" stop-color="teal"/><stop offset="1" stop-color="orange"/></radialGradient>
  <rect width="180" height="120" fill="url(#g)"/>
radial-reflect-focus: >-
  <radialGradient id="g" r=".15" fx=".42" fy=".45" spreadMethod="reflect"><stop offset=".2" stop-color="gold"/><stop offset=".8" stop-color="navy" stop-opacity=".4"/></radialGradient>
  <rect width="180" height="120" fill="url(#g)"/>
radial-reflect-linked: >-
  <linearGradient id="a" spreadMethod="reflect"><stop stop-color="gold"/><stop offset="1" stop-color="navy"/></linearGradient>
  <radialGradient id="g" xlink:href="#a" gradientUnits="userSpaceOnUse" cx="30" cy="30" r="30" gradientTransform="rotate(20) scale(1 .6)"/>
  <g transform="translate(80 50) scale(.5)"><rect x="-140" y="-80" width="320" height="200" fill="url(#g)"/></g>
radial-reflect-shared: >-
  <radialGradient id="g" r=".15" spreadMethod="reflect" color="red"><stop stop-color="currentColor"/><stop offset="1" stop-color="navy"/></radialGradient>
  <radialGradient id="h" href="#g" spreadMethod="pad"/><radialGradient id="i" href="#g" r=".5"/>
  <defs><rect id="s" width="60" height="120"/></defs><use href="#s" fill="url(#g)"/><rect x="60" width="60" height="120" fill="url(#h)"/>
  <g style="stroke:url(#i)"><rect x="135" y="40" width="30" height="40" stroke-width="28" fill="none"/></g>
radial-inner-radius: >-
  <radialGradient id="g" r=".3" fr=".13" fx=".45" spreadMethod="reflect"><stop stop-color="gold"/><stop offset="1" stop-color="navy"/></radialGradient>
  <radialGradient id="h" href="#g" spreadMethod="pad"/><rect width="90" height="120" fill="url(#g)"/><rect x="90" width="90" height="120" fill="url(#h)"/>
linked-transforms: >-
  <linearGradient id="a" gradientTransform="rotate(70)"><stop stop-color="gold"/><stop offset="1" stop-color="navy"/></linearGradient><linearGradient id="g" href="#a"/>
  <pattern id="b" width="40" height="40" patternUnits="userSpaceOnUse" patternTransform="rotate(90)"><rect width="20" height="40"/></pattern><pattern id="p" href="#b"/>
  <rect width="90" height="120" fill="url(#g)"/><rect x="90" width="90" height="120" fill="url(#p)"/>
