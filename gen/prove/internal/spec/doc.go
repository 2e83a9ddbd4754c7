// Package spec says what the proved code computes, one file for each standard or subject.
// It is written to be read beside the standards, and shares nothing with the library or its generators.
//
// Ciphers, MACs and hashes:
//
//	aes.go         AES, its key schedule, and the counters of CTR, GCM and AES-GCM-SIV
//	ghash.go       GHASH and POLYVAL
//	chacha.go      the block function of ChaCha
//	salsa.go       that of Salsa20
//	poly1305.go    Poly1305
//	sha1.go        SHA-1
//	sha2.go        SHA-256 and SHA-512
//	blake2.go      BLAKE2s and BLAKE2b
//	keccak.go      the permutation of SHA-3 and SHAKE
//
// Fields and curves:
//
//	fields.go      the moduli, and the layouts and bounds of limbs
//	limbs.go       the claims of the fields' functions, in Go and in assembly
//	divsteps.go    a divstep, the kernels of inversion, and how many steps are enough
//	points.go      the form of a point kernel's claim, and the list of curves
//	jacobian.go    the scalar kernels of the NIST curves
//	complete.go    their vector kernels, by the complete formulas
//	curve25519.go  the Edwards formulas and the Montgomery ladder
//	lanes.go       the layouts and bounds of the vector kernels
//	numbers.go     shorthand for the constants of these files
//
// RSA and lattices:
//
//	montgomery.go  Montgomery's product, in assembly and in Go
//	rings.go       the kernels of ML-KEM and ML-DSA
//	ringclaim.go   the form of their claims
//
// Which function is held to which definition is in the Claims of each family's package.
// The claims of RSA's row and IFMA kernels, and of the table scans, need no definition, and are
// stated beside their proofs. How a function may be called is in package contract.
package spec
