#pragma once

/// Constants of the float functions. Each is the nearest to the number that its comment defines.

#include <array>
#include <cstdint>

#include "math/float/double_double.hpp"

namespace lockstep::fp::detail {

// clang-format off
/// pi / 32 as a sum. The first two have 29 bits, so that their products with a count of steps are exact.
inline constexpr std::array<double, 3> step_parts{0x1.921fb54p-4, 0x1.10b4612p-34, -0x1.676733ae8fe48p-64};
inline constexpr DoubleDouble whole_turn{0x1.921fb54442d18p2, 0x1.1a62633145c07p-52};
/// pi / 2, with `high` a multiple of 2^-40 as in `arctangents`.
inline constexpr DoubleDouble quarter_turn{0x1.921fb54443p0, -0x1.73dcb3b399d74p-43};
/// ln 2, with `high` a multiple of 2^-36 as in `logarithms`.
inline constexpr DoubleDouble ln_2{0x1.62e42fefap-1, 0x1.cf79abc9e3b3ap-40};

/// sin(k pi / 32), with 26 bits in `high`.
inline constexpr std::array<DoubleDouble, 64> sines{{
    {0, 0}, {0x1.917a6cp-4, -0x1.eb25ea0f138c7p-31},
    {0x1.8f8b84p-3, -0x1.cb2cfaa4da337p-30}, {0x1.294063p-2, -0x1.2a60fa574a369p-30},
    {0x1.87de2a8p-2, -0x1.51569d2e59dbap-30}, {0x1.e2b5d38p-2, 0x1.bd8ec78362475p-36},
    {0x1.1c73b38p-1, 0x1.ae68c86c9774ap-29}, {0x1.44cf328p-1, -0x1.7b7114f3fc4afp-28},
    {0x1.6a09e68p-1, -0x1.80c4336f74d05p-29}, {0x1.8bc8068p-1, 0x1.8a8ba05a743dap-28},
    {0x1.a9b6628p-1, 0x1.0ea1a3033ec62p-29}, {0x1.c38b2fp-1, 0x1.80bdb0d23e9d1p-29},
    {0x1.d906bdp-1, -0x1.9ae573aea067cp-30}, {0x1.e9f4158p-1, -0x1.39d225a27d387p-29},
    {0x1.f6297dp-1, -0x1.1469faa77a357p-34}, {0x1.fd88dap-1, 0x1.e89292cf04139p-28},
    {0x1p0, 0}, {0x1.fd88dap-1, 0x1.e89292cf04139p-28},
    {0x1.f6297dp-1, -0x1.1469faa77a357p-34}, {0x1.e9f4158p-1, -0x1.39d225a27d387p-29},
    {0x1.d906bdp-1, -0x1.9ae573aea067cp-30}, {0x1.c38b2fp-1, 0x1.80bdb0d23e9d1p-29},
    {0x1.a9b6628p-1, 0x1.0ea1a3033ec62p-29}, {0x1.8bc8068p-1, 0x1.8a8ba05a743dap-28},
    {0x1.6a09e68p-1, -0x1.80c4336f74d05p-29}, {0x1.44cf328p-1, -0x1.7b7114f3fc4afp-28},
    {0x1.1c73b38p-1, 0x1.ae68c86c9774ap-29}, {0x1.e2b5d38p-2, 0x1.bd8ec78362475p-36},
    {0x1.87de2a8p-2, -0x1.51569d2e59dbap-30}, {0x1.294063p-2, -0x1.2a60fa574a369p-30},
    {0x1.8f8b84p-3, -0x1.cb2cfaa4da337p-30}, {0x1.917a6cp-4, -0x1.eb25ea0f138c7p-31},
    {0, 0}, {-0x1.917a6cp-4, 0x1.eb25ea0f138c7p-31},
    {-0x1.8f8b84p-3, 0x1.cb2cfaa4da337p-30}, {-0x1.294063p-2, 0x1.2a60fa574a369p-30},
    {-0x1.87de2a8p-2, 0x1.51569d2e59dbap-30}, {-0x1.e2b5d38p-2, -0x1.bd8ec78362475p-36},
    {-0x1.1c73b38p-1, -0x1.ae68c86c9774ap-29}, {-0x1.44cf328p-1, 0x1.7b7114f3fc4afp-28},
    {-0x1.6a09e68p-1, 0x1.80c4336f74d05p-29}, {-0x1.8bc8068p-1, -0x1.8a8ba05a743dap-28},
    {-0x1.a9b6628p-1, -0x1.0ea1a3033ec62p-29}, {-0x1.c38b2fp-1, -0x1.80bdb0d23e9d1p-29},
    {-0x1.d906bdp-1, 0x1.9ae573aea067cp-30}, {-0x1.e9f4158p-1, 0x1.39d225a27d387p-29},
    {-0x1.f6297dp-1, 0x1.1469faa77a357p-34}, {-0x1.fd88dap-1, -0x1.e89292cf04139p-28},
    {-0x1p0, 0}, {-0x1.fd88dap-1, -0x1.e89292cf04139p-28},
    {-0x1.f6297dp-1, 0x1.1469faa77a357p-34}, {-0x1.e9f4158p-1, 0x1.39d225a27d387p-29},
    {-0x1.d906bdp-1, 0x1.9ae573aea067cp-30}, {-0x1.c38b2fp-1, -0x1.80bdb0d23e9d1p-29},
    {-0x1.a9b6628p-1, -0x1.0ea1a3033ec62p-29}, {-0x1.8bc8068p-1, -0x1.8a8ba05a743dap-28},
    {-0x1.6a09e68p-1, 0x1.80c4336f74d05p-29}, {-0x1.44cf328p-1, 0x1.7b7114f3fc4afp-28},
    {-0x1.1c73b38p-1, -0x1.ae68c86c9774ap-29}, {-0x1.e2b5d38p-2, -0x1.bd8ec78362475p-36},
    {-0x1.87de2a8p-2, 0x1.51569d2e59dbap-30}, {-0x1.294063p-2, 0x1.2a60fa574a369p-30},
    {-0x1.8f8b84p-3, 0x1.cb2cfaa4da337p-30}, {-0x1.917a6cp-4, 0x1.eb25ea0f138c7p-31},
}};

/// atan(k / 32), with `high` a multiple of 2^-40, so that adding quarter turns to it is exact.
inline constexpr std::array<DoubleDouble, 33> arctangents{{
    {0, 0}, {0x1.ffd55bba8p-6, 0x1.7624a84ef3aefp-42},
    {0x1.ff55bb72cp-5, 0x1.fbd38db2c9e4bp-42}, {0x1.7ee182603p-4, -0x1.de2e7db2a6062p-45},
    {0x1.fd5ba9aacp-4, 0x1.7b6e32c89798ap-43}, {0x1.3d6eee8c68p-3, -0x1.d93a79713cc5bp-43},
    {0x1.7b97b4bce8p-3, -0x1.27eecb84f4b07p-42}, {0x1.b90d752928p-3, -0x1.f5dfba13bcb48p-43},
    {0x1.f5b75f92c8p-3, 0x1.bac55b71e7bd8p-48}, {0x1.18bf5a30cp-2, -0x1.d0fb3cd6e2dd4p-43},
    {0x1.362773708p-2, -0x1.43432c74a896dp-42}, {0x1.530ad9951cp-2, 0x1.a93b6a66dfddfp-43},
    {0x1.6f61941e4cp-2, 0x1.ef08e71546424p-42}, {0x1.8b24d394ap-2, 0x1.b256db42e8dd2p-42},
    {0x1.a64eec3cc4p-2, -0x1.c034937b06d43p-42}, {0x1.c0db4c94ecp-2, 0x1.3df19f18c7b66p-43},
    {0x1.dac670561cp-2, -0x1.2c25d480ddd0ap-44}, {0x1.f40dd0b54p-2, 0x1.417cb8cda479p-42},
    {0x1.0657e94db4p-1, -0x1.e60756d257d8dp-42}, {0x1.1255d9bfbep-1, -0x1.aae12bdaee1c1p-42},
    {0x1.1e00babdfp-1, -0x1.4c0c946f943d3p-45}, {0x1.2958e59308p-1, 0x1.c61bd86313ce5p-42},
    {0x1.345f01cce4p-1, -0x1.08977ef7641c7p-42}, {0x1.3f13fb89eap-1, -0x1.21784c1d2db67p-42},
    {0x1.4978fa326ap-1, -0x1.1edb7ccaf01abp-45}, {0x1.538f57b89p-1, 0x1.87ae448b5425bp-43},
    {0x1.5d5898716ap-1, -0x1.39fbff5c6d0e8p-43}, {0x1.66d663923ep-1, 0x1.0da45640505d1p-46},
    {0x1.700a7c5784p-1, 0x1.8cf39e596d2a9p-43}, {0x1.78f6bbd5d4p-1, -0x1.d435fcafbb3fep-42},
    {0x1.819d0b7158p-1, 0x1.49990227758b1p-42}, {0x1.89ff5ff58p-1, -0x1.c10aadcd2f0bcp-42},
    {0x1.921fb54442p-1, 0x1.a308d313198a3p-42},
}};

/// 2^(k / 64).
inline constexpr std::array<DoubleDouble, 64> powers_of_two{{
    {0x1p0, 0}, {0x1.02c9a3e778061p0, -0x1.19083535b085dp-56},
    {0x1.059b0d3158574p0, 0x1.d73e2a475b465p-55}, {0x1.0874518759bc8p0, 0x1.186be4bb284ffp-57},
    {0x1.0b5586cf9890fp0, 0x1.8a62e4adc610bp-54}, {0x1.0e3ec32d3d1a2p0, 0x1.03a1727c57b53p-59},
    {0x1.11301d0125b51p0, -0x1.6c51039449b3ap-54}, {0x1.1429aaea92dep0, -0x1.32fbf9af1369ep-54},
    {0x1.172b83c7d517bp0, -0x1.19041b9d78a76p-55}, {0x1.1a35beb6fcb75p0, 0x1.e5b4c7b4968e4p-55},
    {0x1.1d4873168b9aap0, 0x1.e016e00a2643cp-54}, {0x1.2063b88628cd6p0, 0x1.dc775814a8495p-55},
    {0x1.2387a6e756238p0, 0x1.9b07eb6c70573p-54}, {0x1.26b4565e27cddp0, 0x1.2bd339940e9d9p-55},
    {0x1.29e9df51fdee1p0, 0x1.612e8afad1255p-55}, {0x1.2d285a6e4030bp0, 0x1.0024754db41d5p-54},
    {0x1.306fe0a31b715p0, 0x1.6f46ad23182e4p-55}, {0x1.33c08b26416ffp0, 0x1.32721843659a6p-54},
    {0x1.371a7373aa9cbp0, -0x1.63aeabf42eae2p-54}, {0x1.3a7db34e59ff7p0, -0x1.5e436d661f5e3p-56},
    {0x1.3dea64c123422p0, 0x1.ada0911f09ebcp-55}, {0x1.4160a21f72e2ap0, -0x1.ef3691c309278p-58},
    {0x1.44e086061892dp0, 0x1.89b7a04ef80dp-59}, {0x1.486a2b5c13cdp0, 0x1.3c1a3b69062fp-56},
    {0x1.4bfdad5362a27p0, 0x1.d4397afec42e2p-56}, {0x1.4f9b2769d2ca7p0, -0x1.4b309d25957e3p-54},
    {0x1.5342b569d4f82p0, -0x1.07abe1db13cadp-55}, {0x1.56f4736b527dap0, 0x1.9bb2c011d93adp-54},
    {0x1.5ab07dd485429p0, 0x1.6324c054647adp-54}, {0x1.5e76f15ad2148p0, 0x1.ba6f93080e65ep-54},
    {0x1.6247eb03a5585p0, -0x1.383c17e40b497p-54}, {0x1.6623882552225p0, -0x1.bb60987591c34p-54},
    {0x1.6a09e667f3bcdp0, -0x1.bdd3413b26456p-54}, {0x1.6dfb23c651a2fp0, -0x1.bbe3a683c88abp-57},
    {0x1.71f75e8ec5f74p0, -0x1.16e4786887a99p-55}, {0x1.75feb564267c9p0, -0x1.0245957316dd3p-54},
    {0x1.7a11473eb0187p0, -0x1.41577ee04992fp-55}, {0x1.7e2f336cf4e62p0, 0x1.05d02ba15797ep-56},
    {0x1.82589994cce13p0, -0x1.d4c1dd41532d8p-54}, {0x1.868d99b4492edp0, -0x1.fc6f89bd4f6bap-54},
    {0x1.8ace5422aa0dbp0, 0x1.6e9f156864b27p-54}, {0x1.8f1ae99157736p0, 0x1.5cc13a2e3976cp-55},
    {0x1.93737b0cdc5e5p0, -0x1.75fc781b57ebcp-57}, {0x1.97d829fde4e5p0, -0x1.d185b7c1b85d1p-54},
    {0x1.9c49182a3f09p0, 0x1.c7c46b071f2bep-56}, {0x1.a0c667b5de565p0, -0x1.359495d1cd533p-54},
    {0x1.a5503b23e255dp0, -0x1.d2f6edb8d41e1p-54}, {0x1.a9e6b5579fdbfp0, 0x1.0fac90ef7fd31p-54},
    {0x1.ae89f995ad3adp0, 0x1.7a1cd345dcc81p-54}, {0x1.b33a2b84f15fbp0, -0x1.2805e3084d708p-57},
    {0x1.b7f76f2fb5e47p0, -0x1.5584f7e54ac3bp-56}, {0x1.bcc1e904bc1d2p0, 0x1.23dd07a2d9e84p-55},
    {0x1.c199bdd85529cp0, 0x1.11065895048ddp-55}, {0x1.c67f12e57d14bp0, 0x1.2884dff483cadp-54},
    {0x1.cb720dcef9069p0, 0x1.503cbd1e949dbp-56}, {0x1.d072d4a07897cp0, -0x1.cbc3743797a9cp-54},
    {0x1.d5818dcfba487p0, 0x1.2ed02d75b3707p-55}, {0x1.da9e603db3285p0, 0x1.c2300696db532p-54},
    {0x1.dfc97337b9b5fp0, -0x1.1a5cd4f184b5cp-54}, {0x1.e502ee78b3ff6p0, 0x1.39e8980a9cc8fp-55},
    {0x1.ea4afa2a490dap0, -0x1.e9c23179c2893p-54}, {0x1.efa1bee615a27p0, 0x1.dc7f486a4b6bp-54},
    {0x1.f50765b6e454p0, 0x1.9d3e12dd8a18bp-54}, {0x1.fa7c1819e90d8p0, 0x1.74853f3a5931ep-55},
}};

struct Logarithm {
    double inverse;
    DoubleDouble value;
};

inline constexpr int first_logarithm = 45;
/// For k from 45: 64 / k to 24 bits, and minus the logarithm of that, with `high` a multiple of 2^-36.
inline constexpr std::array<Logarithm, 47> logarithms{{
    {0x1.6c16c2p0, {-0x1.68ac8589cp-2, -0x1.a83b4993b12e8p-40}},
    {0x1.642c86p0, {-0x1.522ae1b38p-2, -0x1.47a95c205a7f3p-39}},
    {0x1.5c9882p0, {-0x1.3c2525534p-2, 0x1.9d0aa569458ep-39}},
    {0x1.555556p0, {-0x1.269623134p-2, -0x1.b714f077dc424p-39}},
    {0x1.4e5e0ap0, {-0x1.1178e6c28p-2, 0x1.b87e9cc759bd9p-42}},
    {0x1.47ae14p0, {-0x1.f991c3cbp-3, -0x1.d9b83ecc9fadfp-38}},
    {0x1.414142p0, {-0x1.d10383e68p-3, 0x1.50cd9bf3a9409p-38}},
    {0x1.3b13b2p0, {-0x1.a93ed8c88p-3, -0x1.6ce53795fa713p-38}},
    {0x1.3521dp0, {-0x1.823c1855p-3, -0x1.a3bdbb734d0e8p-39}},
    {0x1.2f684cp0, {-0x1.5bf407b58p-3, 0x1.e127823eb67edp-38}},
    {0x1.29e412p0, {-0x1.365fc6c18p-3, 0x1.37fdf02bf18d2p-38}},
    {0x1.24924ap0, {-0x1.1178ee228p-3, 0x1.ba821cc62be04p-43}},
    {0x1.1f7048p0, {-0x1.da727838p-4, -0x1.11a81401fa7c2p-38}},
    {0x1.1a7b96p0, {-0x1.9335e4d6p-4, 0x1.ad9df478a8586p-38}},
    {0x1.15b1e6p0, {-0x1.4d311652p-4, -0x1.fab0f69f42ca3p-42}},
    {0x1.111112p0, {-0x1.0859995ap-4, 0x1.c65b775bc9396p-40}},
    {0x1.0c9714p0, {-0x1.894a834ap-5, 0x1.36772ba2e6cdp-43}},
    {0x1.08421p0, {-0x1.0415c89ep-5, -0x1.d1011c05c9c82p-39}},
    {0x1.041042p0, {-0x1.0205a388p-6, -0x1.35666c9f37063p-38}},
    {0x1p0, {0, 0}},
    {0x1.f81f82p-1, {0x1.fc0a891p-7, -0x1.fe0df83092c5fp-42}},
    {0x1.f07c2p-1, {0x1.f82990e8p-6, -0x1.f31fecc1cba5cp-40}},
    {0x1.e9131ap-1, {0x1.77459be4p-5, -0x1.a45b953960664p-38}},
    {0x1.e1e1e2p-1, {0x1.f0a30a02p-5, -0x1.d3ab13d066d32p-38}},
    {0x1.dae608p-1, {0x1.341d7462p-4, -0x1.0b88bb599fc92p-38}},
    {0x1.d41d42p-1, {0x1.6f0d272ep-4, 0x1.5ad32ef9266ap-38}},
    {0x1.cd8568p-1, {0x1.a926d8a5p-4, -0x1.4aa406bd0acebp-38}},
    {0x1.c71c72p-1, {0x1.e27074e3p-4, -0x1.434605855e0abp-38}},
    {0x1.c0e07p-1, {0x1.0d77e8cdp-3, 0x1.1cb4cd2ee31f3p-40}},
    {0x1.bacf92p-1, {0x1.29552c42p-3, -0x1.5a447f44cd6a7p-44}},
    {0x1.b4e81cp-1, {0x1.44d2b38c8p-3, 0x1.be947be9eb3a5p-38}},
    {0x1.af286cp-1, {0x1.5ff3060a8p-3, -0x1.b0acde30782d4p-41}},
    {0x1.a98ef6p-1, {0x1.7ab89041p-3, 0x1.b2123fc6d65afp-40}},
    {0x1.a41a42p-1, {0x1.9525a80f8p-3, -0x1.d4a43cdf67fe9p-38}},
    {0x1.9ec8eap-1, {0x1.af3c9188p-3, 0x1.7ffc799cb9ca3p-40}},
    {0x1.99999ap-1, {0x1.c8ff7a798p-3, 0x1.4d12d612ebba2p-38}},
    {0x1.948b1p-1, {0x1.e27075e28p-3, 0x1.797374f543f54p-38}},
    {0x1.8f9c18p-1, {0x1.fb918bd6p-3, -0x1.c1bc72aaaf292p-39}},
    {0x1.8acb9p-1, {0x1.0a3250a74p-2, -0x1.bc4082300caa5p-40}},
    {0x1.861862p-1, {0x1.1675c97acp-2, -0x1.67bb718ce344ep-40}},
    {0x1.818182p-1, {0x1.22941e6dp-2, -0x1.0d2dd77af7069p-39}},
    {0x1.7d05f4p-1, {0x1.2e8e2beep-2, 0x1.1d30bc2cc91bep-38}},
    {0x1.78a4c8p-1, {0x1.3a64c5968p-2, 0x1.45e9e72f35cedp-38}},
    {0x1.745d18p-1, {0x1.4618ba21cp-2, 0x1.7b29f42de2342p-40}},
    {0x1.702e06p-1, {0x1.51aad7c2cp-2, 0x1.f82dfbc93d451p-38}},
    {0x1.6c16c2p-1, {0x1.5d1bda558p-2, 0x1.39f311b19428fp-43}},
    {0x1.681682p-1, {0x1.686c8039cp-2, -0x1.d697137a8713fp-39}},
}};

/// 1 / (2 pi) in base 2^32, cut off. The point follows the three zeros.
inline constexpr std::array<std::uint32_t, 41> turns_in_a_radian{{
    0, 0, 0, 0x28be60db, 0x9391054a, 0x7f09d5f4, 0x7d4d3770, 0x36d8a566,
    0x4f10e410, 0x7f9458ea, 0xf7aef158, 0x6dc91b8e, 0x909374b8, 0x01924bba, 0x82746487, 0x3f877ac7,
    0x2c4a69cf, 0xba208d7d, 0x4baed121, 0x3a671c09, 0xad17df90, 0x4e64758e, 0x60d4ce7d, 0x272117e2,
    0xef7e4a0e, 0xc7fe25ff, 0xf7816603, 0xfbcbc462, 0xd6829b47, 0xdb4d9fb3, 0xc9f2c26d, 0xd3d18fd9,
    0xa797fa8b, 0x5d49eeb1, 0xfaf97c5e, 0xcf41ce7d, 0xe294a4ba, 0x9afed7ec, 0x47e35742, 0x1580cc11,
    0xbf1edaea,
}};

// clang-format on

}  // namespace lockstep::fp::detail
