# What cardgen cannot draw as Chromium does, and must therefore tell of.
vertical-text: <text x="90" y="15" writing-mode="tb">Down</text>
text-shadow: <text x="20" y="70" font-size="40" style="text-shadow:4px 4px red">Shadow</text>
stretched-glyphs: <text x="15" y="60" textLength="150" lengthAdjust="spacingAndGlyphs">Wide</text>
wavy-underline: <text x="15" y="60" font-size="40" style="text-decoration:underline wavy red">Wavy</text>
reversed-letters: <text x="160" y="60" style="direction:rtl;unicode-bidi:bidi-override">Backwards</text>
css-clip: <rect x="20" y="10" width="100" height="100" style="clip-path:circle(40%)"/>
css-mask: <rect x="20" y="10" width="100" height="100" style="mask-image:linear-gradient(black, transparent)"/>
css-outline: <rect x="30" y="30" width="100" height="60" fill="gold" style="outline:6px solid red"/>
stretched-hairline: <path transform="scale(8 1)" d="M3 20H20V100H3z" fill="none" stroke="#000" stroke-width="3" vector-effect="non-scaling-stroke"/>
unknown-media: <style>@media (hover:hover),(hover:none){rect{fill:red}}</style><rect x="20" y="20" width="90" height="70"/>
css-supports: <style>@supports (fill:red){rect{fill:red}}</style><rect x="20" y="20" width="90" height="70"/>
css-nesting: <style>g{&amp; rect{fill:red}}</style><g><rect x="20" y="20" width="90" height="70"/></g>
foreign-object: <foreignObject width="150" height="90"><div xmlns="http://www.w3.org/1999/xhtml" style="background:red;height:80px"/></foreignObject>
animation: <rect x="20" y="20" width="90" height="70"><set attributeName="fill" to="red"/></rect>
countless-rings: <radialGradient id="g" r=".005" spreadMethod="reflect"><stop stop-color="gold"/><stop offset="1" stop-color="navy"/></radialGradient><rect width="180" height="120" fill="url(#g)"/>
