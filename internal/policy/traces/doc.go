// Package traces holds only tests: they apply package cttest to every
// operation of the library that takes a secret, on every kernel.
//
// CTCRYPTO_FULL=1 traces a sample, on the best kernels. CTCRYPTO_TRACES=all
// traces everything, and .ci/compiled -full does so on several architectures.
//
// What may leak is held equal between the secrets: lengths, verdicts, and the
// shape of a DER signature or of a key file. Random sources are scripted, so
// that the first candidate is accepted, and their bytes count as secret.
//
// With the tag dit, the same operations are checked for arm64's DIT bit instead:
// see dit_test.go, and run .ci/run dit.
package traces
