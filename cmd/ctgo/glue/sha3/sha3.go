// Package sha3 takes the place of Go's internal SHA-3.
//
//ct:strict
package sha3

import "github.com/ctcrypto/ctcrypto/hash/sha3"

// A Digest is our own type, so that HMAC knows it once Go has unwrapped it.
type Digest = sha3.SHA3

func New224() *Digest { return sha3.New224() }
func New256() *Digest { return sha3.New256() }
func New384() *Digest { return sha3.New384() }
func New512() *Digest { return sha3.New512() }

// A SHAKE is ours with one more method.
type SHAKE struct{ sha3.SHAKE }

// Size is asked only to tell a SHAKE that needs setting up. Ours never does: its zero value
// is SHAKE256, like crypto/sha3's.
func (*SHAKE) Size() int { return 1 }

func NewShake128() *SHAKE { return &SHAKE{*sha3.NewSHAKE128()} }
func NewShake256() *SHAKE { return &SHAKE{*sha3.NewSHAKE256()} }

func NewCShake128(name, custom []byte) *SHAKE { return &SHAKE{*sha3.NewCSHAKE128(name, custom)} }
func NewCShake256(name, custom []byte) *SHAKE { return &SHAKE{*sha3.NewCSHAKE256(name, custom)} }
