// Package ctcrypto is the root of a cryptography library that is constant
// time on every target and needs no cgo. The algorithms are in the packages
// below it, under the standard library's names and interfaces:
//
//   - aesct: AES, with GCM, GCM-SIV, CTR and CBC
//   - chacha20/chacha20poly1305: ChaCha20-Poly1305 and XChaCha20-Poly1305
//   - chacha20/openssh: OpenSSH's packet cipher
//   - chacha20, estream/salsa20, estream/hc: unauthenticated stream ciphers
//   - poly1305, ghashct: the universal hashes inside the AEADs
//   - hash/...: SHA-1, SHA-2, SHA-3, BLAKE2, HMAC, HKDF and PBKDF2
//   - curves/ecdh, curves/ecdsa, curves/ed25519: key agreement and signatures
//   - curves/curve25519: X25519 as a function on bytes
//   - curves/nist, curves/edwards25519: the points under them
//   - field/...: the prime fields of the NIST curves and Curve25519
//   - lattice/mlkem: ML-KEM, for post-quantum key agreement
//   - rsa: PSS, OAEP, PKCS #1 v1.5 and key generation
//   - lattice/mldsa: ML-DSA, for post-quantum signatures
//   - keys: key files, and signers for crypto/tls, crypto/x509 and SSH
//
// The command ctlint and the package ctlint/cttest check for constant time, in
// this code or in yours. The command cmd/ctcrypto and the package testvectors
// run the library's known answers on the machine at hand. The command cmd/ctgo
// builds an unchanged program on this library.
//
// # Conventions
//
//   - A function whose name starts with VarTime, or that verifies a signature,
//     may leak all that it is given. The others leak no secret, but lengths,
//     public keys and returned verdicts are not secrets.
//   - A wrong key or a bad message from a peer is an error. A mistake in the
//     program, such as buffers that partly overlap, is a panic where Go has one.
//   - A rand argument is read if it is needed, and its error is returned. Nil
//     means crypto/rand, except in ECDSA signing, where it means RFC 6979.
//   - A private key is opaque, prints nothing secret, and has a Wipe method.
//     Copies share the secret. A nil key is like the zero one: using it is an
//     error, it equals nothing, and it has no public half.
//   - Keys and AEADs are safe for concurrent use. Streams and hashes are not.
//   - Points, scalars and field elements set their receiver and return it, and
//     give a secret bit as an int, 0 or 1, as crypto/subtle does.
//
// The file api.txt lists what is exported, which is the same on every target.
// CHANGELOG.md gives the upgrade step for any change that breaks a program. The
// wording of errors, panics and printed values, and the choice of code path, may
// change.
//
// # Code paths
//
// Every primitive has plain Go, which the purego build tag selects alone. On
// amd64, arm64, 386 and arm, generated assembly takes over where the processor
// allows it; [Backends] says which code runs. GODEBUG settings such as
// cpu.avx512f=off, cpu.avx2=off, cpu.aes=off and cpu.all=off step down, as they
// do for Go, and so does cpu.neon=off on 32-bit ARM. The arm64 and arm assembly
// has run only under emulation.
//
// # Limits
//
// The library has had no outside audit. See docs/threat-model.md for what
// constant time covers, and docs/migrating.md for what differs from Go's
// packages.
//
//ct:strict
package ctcrypto
