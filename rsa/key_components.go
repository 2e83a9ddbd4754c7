package rsa

import (
	"fmt"
	"io"
	"log/slog"
)

// Components holds the integers of a two-prime private key, named as in RFC
// 8017, section 3.2. Each is big-endian and may have leading zeros.
//
// Neither fmt nor log/slog prints any of it, and encoding/json refuses to write
// it, though it reads one. But fmt consults no method for a value in an unexported
// field, or under %p or %w, and there it prints these slices like any others:
// keep a [PrivateKey] instead, and wipe the Components.
type Components struct {
	N []byte //ct:public
	E int

	// D is the private exponent. P and Q are the primes, in either order.
	// Either prime, or both, may be left empty.
	D, P, Q []byte

	// Dp is D mod (P-1), Dq is D mod, and Qinv is the inverse of Q
	// modulo P. Each may be left empty, and one that is wrong is ignored.
	Dp, Dq, Qinv []byte

	// PSS, unless it is nil, confines the key to PSS signatures.
	PSS *PSSRestriction `json:",omitempty"` //ct:public
}

// Wipe zeroes the private values in place.
func (c *Components) Wipe() {
	if c == nil {
		return
	}
	for _, value := range [...][]byte{c.D, c.P, c.Q, c.Dp, c.Dq, c.Qinv} {
		clear(value)
	}
}

const componentsLabel = "rsa.Components"

// Format prints the type's name and nothing else, whatever the verb.
func (Components) Format(f fmt.State, _ rune) { io.WriteString(f, componentsLabel) }

// LogValue gives log/slog the type's name and nothing else.
func (Components) LogValue() slog.Value { return slog.StringValue(componentsLabel) }
