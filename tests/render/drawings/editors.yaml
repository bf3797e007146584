# Written by us, in the manner in which each program exports.
inkscape-text: >-
  <g inkscape:label="Layer 1" inkscape:groupmode="layer" transform="scale(3.78)"><text xml:space="preserve"
  style="font-style:normal;font-variant:normal;font-weight:bold;font-stretch:normal;font-size:6.35px;line-height:1.25;font-family:'Source Sans 3';-inkscape-font-specification:'Source Sans 3 Bold';font-variant-ligatures:normal;font-variant-caps:normal;font-variant-numeric:normal;font-feature-settings:normal;text-decoration:none;text-decoration-color:#000000;letter-spacing:0px;word-spacing:0px;writing-mode:lr-tb;direction:ltr;baseline-shift:baseline;text-anchor:middle;fill:#800000;stroke:none;stroke-width:0.264583"
  x="24" y="12"><tspan sodipodi:role="line" x="24" y="12" dx="0 -0.4 1.2">Two</tspan><tspan sodipodi:role="line" x="24" y="20">lines here</tspan></text></g>
inkscape-gradient: >-
  <defs><linearGradient id="a" inkscape:collect="always"><stop style="stop-color:#ff6600;stop-opacity:1" offset="0"/><stop style="stop-color:#ff6600;stop-opacity:0" offset="1"/></linearGradient>
  <radialGradient xlink:href="#a" id="b" cx="90" cy="60" fx="90" fy="60" r="70" gradientTransform="matrix(1,0,0,0.6,0,24)" gradientUnits="userSpaceOnUse"/></defs>
  <ellipse style="fill:url(#b);fill-opacity:1;stroke:#000000;stroke-width:2;stroke-dasharray:6, 3;paint-order:markers fill stroke" cx="90" cy="60" rx="70" ry="42"/>
inkscape-pattern: >-
  <defs><pattern id="base" patternUnits="userSpaceOnUse" width="2" height="1" patternTransform="scale(10)"><rect style="fill:black;stroke:none" y="-0.5" width="1" height="2"/></pattern>
  <pattern xlink:href="#base" id="own" patternTransform="matrix(10,0,0,10,5,0)"/></defs><rect style="fill:url(#own)" x="20" y="20" width="140" height="80" ry="12"/>
figma-picture-fill: >-
  <rect x="30" y="10" width="100" height="100" rx="12" fill="url(#pattern0)"/>
  <defs><pattern id="pattern0" patternContentUnits="objectBoundingBox" width="1" height="1"><use xlink:href="#image0" transform="scale(0.0025)"/></pattern>
  <image id="image0" width="400" height="400" preserveAspectRatio="none" xlink:href="PICTURE"/></defs>
figma-shadow: >-
  <g filter="url(#filter0_d)"><rect x="40" y="25" width="90" height="60" rx="8" fill="#FFD166"/></g>
  <defs><filter id="filter0_d" x="30" y="19" width="116" height="86" filterUnits="userSpaceOnUse" color-interpolation-filters="sRGB">
  <feFlood flood-opacity="0" result="BackgroundImageFix"/><feColorMatrix in="SourceAlpha" type="matrix" values="0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 127 0" result="hardAlpha"/>
  <feOffset dx="4" dy="6"/><feGaussianBlur stdDeviation="3"/><feComposite in2="hardAlpha" operator="out"/><feColorMatrix type="matrix" values="0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0.6 0"/>
  <feBlend mode="normal" in2="BackgroundImageFix" result="effect1"/><feBlend mode="normal" in="SourceGraphic" in2="effect1" result="shape"/></filter></defs>
figma-mask: >-
  <mask id="mask0" style="mask-type:alpha" maskUnits="userSpaceOnUse" x="40" y="10" width="100" height="100"><circle cx="90" cy="60" r="50" fill="#222"/></mask>
  <g mask="url(#mask0)"><rect width="180" height="70" fill="#EF476F"/><text x="30" y="100">Under a mask</text></g>
figma-text: >-
  <g fill="none"><text fill="#073B4C" xml:space="preserve" style="white-space: pre" font-family="Source Sans 3" font-size="20" font-weight="bold" letter-spacing="-0.02em"><tspan x="20" y="45.5">First line&#10;</tspan><tspan x="20" y="75.5">and a </tspan></text>
  <text fill="#EF476F" xml:space="preserve" style="white-space: pre" font-family="Source Sans 3" font-size="20" letter-spacing="0em" text-decoration="underline"><tspan x="76" y="75.5">second</tspan></text></g>
figma-wide-colour: <rect x="20" y="20" width="120" height="80" fill="#118AB2" style="fill:#118AB2;fill:color(display-p3 0.2 0.53 0.68);fill-opacity:1;"/>
illustrator-classes: >-
  <style type="text/css">.st0{fill:#2E3192;}.st1{font-family:'SourceSans3-Bold', 'Source Sans 3';font-weight:700;}.st2{font-size:26px;}.st3{letter-spacing:-1;}
  .st4{fill:none;stroke:#000000;stroke-width:3;stroke-miterlimit:10;}.st5{opacity:0.5;enable-background:new    ;}</style>
  <text transform="matrix(1 0 0 1 20 50)"><tspan x="0" y="0" class="st0 st1 st2 st3">W</tspan><tspan x="21" y="0" class="st0 st1 st2">ater</tspan><tspan x="0" y="31" class="st1 st2">mark</tspan></text>
  <polygon class="st4 st5" points="120,30 160,90 110,90 "/>
illustrator-clip: >-
  <g><defs><rect id="SVGID_1_" x="30" y="20" width="100" height="60"/></defs><clipPath id="SVGID_2_"><use xlink:href="#SVGID_1_" style="overflow:visible;"/></clipPath>
  <g style="clip-path:url(#SVGID_2_);"><image style="overflow:visible;" width="400" height="400" xlink:href="PICTURE" transform="matrix(0.3 0 0 0.3 20 0)"/></g></g>
illustrator-switch: >-
  <switch><foreignObject requiredExtensions="urn:editing-data" x="0" y="0" width="1" height="1"/>
  <g><circle cx="50" cy="60" r="30" fill="#F7941E"/><text x="90" y="68">Kept</text></g></switch>
affinity-text: >-
  <g transform="matrix(2,0,0,2,-20,-30)" style="fill-rule:evenodd;clip-rule:evenodd;stroke-linejoin:round;stroke-miterlimit:2;">
  <text x="20px" y="50px" style="font-family:'SourceSans3-Regular', 'Source Sans 3', sans-serif;font-size:18px;fill:rgb(0,90,60);">T<tspan x="28.5px 38px 49px " y="50px 50px 50px ">ower</tspan></text></g>
affinity-picture: >-
  <use xlink:href="#_Image1" x="30px" y="10px" width="100px" height="100px" transform="matrix(1,0,0,1,5,0)"/>
  <defs><image id="_Image1" width="100px" height="100px" xlink:href="PICTURE"/></defs>
figma-picture-in-text: >-
  <text fill="url(#pattern0)" font-size="80" font-weight="bold"><tspan x="10" y="85">HEM</tspan></text>
  <defs><pattern id="pattern0" patternContentUnits="objectBoundingBox" width="1" height="1"><use xlink:href="#image0" transform="scale(0.0025)"/></pattern>
  <image id="image0" width="400" height="400" xlink:href="PICTURE"/></defs>
