name: Harbor Lights
kinds:
  treasure:
    cards:
      - template: back
      - template: back-stripes
      - template: back-stars
      - template: back-lattice
      - template: back-kind
