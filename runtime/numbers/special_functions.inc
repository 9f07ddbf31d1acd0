// The special functions. A file defines the macro below to take what it needs of each row, and then
// includes this one. docs/special-functions.md says how to add a row.
//
// ARGAND_SPECIAL_FUNCTION(name, arguments, truth, fields of SpecialFunction...)
//   arguments  `z`, and at most one more: a real `nu` or `m`, an integer `n`, or `branch`.
//   truth      Sets the ball `w` by Arb, from the arguments, working to `bits`.

ARGAND_SPECIAL_FUNCTION(tgamma, (z), ARGAND_FLINT(acb_gamma)(w, z, bits),
    .meaning = "The gamma function. tgamma(n + 1) is n factorial.",
    .cuts = "Poles at 0, -1, -2, and so on. No zeros.",
    .keywords = "gamma Γ",
    .at_infinity = HUGE_VAL, .vanishes = [](double x, double) { return std::isfinite(x); },
    .pole_sign = [](double x) { return x == 0 && std::signbit(x) ? -1 : int{x <= 0}; })

ARGAND_SPECIAL_FUNCTION(lgamma, (z), ARGAND_FLINT(acb_lgamma)(w, z, bits),
    .meaning = "The continuous branch of the logarithm of gamma. Unlike log(tgamma(z)), its "
               "imaginary part does not wrap, and it overflows far later.",
    .cuts = "The cut is the negative real axis. On a cut, the sign of the zero part picks the "
            "side. Zeros at 1 and 2.",
    .keywords = "loggamma gammaln",
    .front_matter = "view = { span = 10 }",
    .at_infinity = HUGE_VAL, .pole_sign = [](double x) { return int{x <= 0}; })

ARGAND_SPECIAL_FUNCTION(digamma, (z), ARGAND_FLINT(acb_digamma)(w, z, bits),
    .meaning = "The derivative of lgamma.",
    .cuts = "Poles at 0, -1, -2, and so on, with a zero between each two, and one at 1.4616.",
    .keywords = "psi ψ harmonic",
    .at_infinity = HUGE_VAL,
    .pole_sign = [](double x) { return x == 0 && !std::signbit(x) ? -1 : int{x <= 0}; })

ARGAND_SPECIAL_FUNCTION(zeta, (z), arb_zeta_anywhere(w, z, bits),
    .meaning = "Riemann's zeta function: the sum of n^-z over n = 1, 2, ..., continued to the "
               "whole plane.",
    .cuts = "A pole at 1. Zeros at -2, -4, and so on, and in the strip 0 < Re z < 1. Near that "
            "strip its time grows with |Im z|, and beyond 65536 it gives NaN.",
    .keywords = "ζ prime",
    .front_matter = "view = { span = 56 }",
    .at_infinity = 1, .pole_sign = [](double x) { return int{x == 1}; })

ARGAND_SPECIAL_FUNCTION(erf, (z), ARGAND_FLINT(acb_hypgeom_erf)(w, z, bits),
    .meaning = "The error function: 2/sqrt(pi) times the integral of exp(-t*t) from 0 to z.",
    .cuts = "No poles or cuts. It grows as exp(-z*z) near the imaginary axis.",
    .keywords = "gaussian normal",
    .at_infinity = 1, .at_minus_infinity = -1, .odd_part = Part::real)

ARGAND_SPECIAL_FUNCTION(erfc, (z), ARGAND_FLINT(acb_hypgeom_erfc)(w, z, bits),
    .meaning = "The complementary error function, 1 - erf(z), without the cancellation on the "
               "right.",
    .cuts = "No poles or cuts. Its zeros lie in the left half plane.",
    .keywords = "gaussian tail",
    .at_infinity = 0, .at_minus_infinity = 2, .reverses_zero = true)

ARGAND_SPECIAL_FUNCTION(faddeeva, (z), arb_faddeeva(w, z, bits),
    .meaning = "w(z) = exp(-z*z) erfc(-i z), which stays in range in the upper half plane.",
    .cuts = "No poles or cuts. Its zeros lie in the lower half plane.",
    .keywords = "wofz voigt plasma dispersion kramp erfcx dawson",
    .vanishes = [](double, double y) { return y >= 0; }, .is_symmetric = false,
    .odd_part = Part::imaginary)

ARGAND_SPECIAL_FUNCTION(lambert_w, (z, branch), ARGAND_FLINT(acb_lambertw)(w, z, branch, 0, bits),
    .meaning = "Lambert's W: the w for which w exp(w) = z. Branch 0 is the principal one.",
    .cuts = "The cut is the real axis below -1/e on branch 0, and below 0 on the others. On a cut, "
            "the sign of the zero part picks the side.",
    .keywords = "productlog lambertw omega",
    .front_matter = "view = { span = 3 }\n"
                    "[params]\n"
                    "branch = { value = 0, min = -3, max = 3 }",
    .at_infinity = HUGE_VAL, .odd_part = Part::real)

#undef ARGAND_SPECIAL_FUNCTION
