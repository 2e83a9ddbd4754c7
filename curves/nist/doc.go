// Package nist implements the groups of the curves P-224, P-256, P-384 and
// P-521 (NIST SP 800-186, section 3.2.1).
//
// It is a building block for protocols. For key agreement and signatures, use
// the packages curves/ecdh and curves/ecdsa.
//
// Every point that a program can hold is on its curve, and every operation is
// correct for all points, infinity included. Scalars are elements of the
// curve's scalar field, such as field/p256scalar, so they are always in range.
//
// Methods take time independent of points and scalars unless their names start
// with VarTime. An encoding's form leaks, and so do whether SetBytes accepts it
// and whether a point being encoded is infinity.
//
// No arithmetic allocates. Multiples of the base points are static data, and a
// program links only the tables of the curves that it uses.
//
// On arm64 only ScalarMult and ScalarBaseMult set the DIT bit. Run a protocol's
// other steps inside [crypto/subtle.WithDataIndependentTiming].
//
//ct:strict
package nist
