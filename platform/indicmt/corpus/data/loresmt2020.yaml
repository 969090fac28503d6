corpora:
  loresmt2020:
    description: The development and test sets of the LoResMT 2020 shared task.
    licence: CC BY-NC-SA 4.0
    non_commercial: true
    credit: >-
      Ojha, Malykh, Karakanta and Liu (2020), "Findings of the LoResMT 2020 Shared Task";
      Panlingua Language Processing LLP.
    address: https://raw.githubusercontent.com/panlingua/loresmt-2020/d320483979ebb67dd09660d3d1d910d717b6e153
    files:
      - {path: dev/dev.hi, language: hi, role: tuning,
         sha256: 655c9a4400e879552c1dcd6b18fb1a86bbec72504c4e8bc162395cb8c72db66d}
      - {path: dev/dev.bho, language: bho, role: tuning,
         sha256: d29ff45591f9ebde17159298c6750c0995df7b478a1a342cb9762d2933cd074a}
      - {path: dev/dev.mag, language: mag, role: tuning,
         sha256: 596b184ea7e5115408f53499f605645825ae8e4e293a163b759525e6ba9914b0}
      - {path: hi2bho.test.hi, language: hi, role: test, set: hi2bho,
         sha256: 0392359a458b9caf6182ab42d9646054c125aaacffd3f62fb5381ccc1fc4bf7e}
      - {path: hi2bho.test.bho, language: bho, role: test, set: hi2bho,
         sha256: 80a8d0ce475b398827577190d4499d2085c0800be8c78dde0defe4ea09c4e735}
      - {path: bho2hi.test.bho, language: bho, role: test, set: bho2hi,
         sha256: df57cee468caf0290d7495b74ae4853902f225088994b5ccea074b8e3a7da499}
      - {path: bho2hi.test.hi, language: hi, role: test, set: bho2hi,
         sha256: 35eb65102dd3922e7e8e8be674a158f5575420bf5903f23ba7f096e76612a79d}
      - {path: hi2mag.test.hi, language: hi, role: test, set: hi2mag,
         sha256: 0392359a458b9caf6182ab42d9646054c125aaacffd3f62fb5381ccc1fc4bf7e}
      - {path: hi2mag.test.mag, language: mag, role: test, set: hi2mag,
         sha256: d72a1d7eab61ffe36e90555f0ffe694dc1ac719d6bcb238270dd61927ca038d6}
      - {path: mag2hi.test.mag, language: mag, role: test, set: mag2hi,
         sha256: efd0b773c06dafb90b7e173d5c86f3dbf5527444617b2204e1186c10152350d0}
      - {path: mag2hi.test.hi, language: hi, role: test, set: mag2hi,
         sha256: 7bead6b6678a541670dbc878a4bab2a6946f575f84562206268ec27d89e6a160}
