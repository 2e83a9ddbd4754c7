// Package rsa implements the RSA signature and encryption schemes of RFC 8017:
// PSS, OAEP, and both schemes of PKCS #1 v1.5.
//
// A key has two primes and a modulus of 1,024 to 16,384 bits. Keys are safe for
// concurrent use, and goroutines that share one do not wait for each other.
//
// Every private operation is constant time, uses the Chinese remainder theorem,
// is blinded, and is checked with the public key before its result leaves.
// Nothing turns these off. Blinding draws from [crypto/rand.Reader], whatever
// source the caller passes for a salt or a seed. Every private operation clears
// the stack that it used, and shows no part of the key in a goroutine dump.
//
//ct:strict
package rsa
