package keys

import (
	"fmt"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/keys/internal/der"
)

// This file reads the private key of ML-DSA (RFC 9881, section 6), whose form
// ML-KEM shares. It is the seed, the long key that FIPS 203 or 204 derives from
// the seed, or both.

// parsePrivate parses the contents of PKCS #8's privateKey field.
func (set *latticeSet) parsePrivate(encoded []byte) (PrivateKey, error) {
	seed, long, err := set.splitPrivate(encoded)
	if err != nil {
		return nil, err
	}
	if long != nil {
		derived := set.longKey(seed)
		defer clear(derived)
		if ct.EqualBytes(derived, long) == 0 { //ct:declassify the verdict on the two halves
			return nil, fmt.Errorf("keys: the %s private key is damaged: its expanded key does not match its seed", set.name)
		}
	}
	return set.newPrivate(seed)
}

// splitPrivate returns a seed of the right size, and the long key if there is one.
func (set *latticeSet) splitPrivate(encoded []byte) (seed, long []byte, err error) {
	// Drafts of the standard had no tag, so only the length may be looked at.
	switch len(encoded) {
	case set.seedSize:
		return nil, nil, fmt.Errorf("keys: found an %s seed without the tag that the standard gives it; "+
			"convert it with OpenSSL 3.5 or later: openssl pkey -in OLD -out NEW (add -aes256 if it is encrypted)", set.name)
	case set.longSize:
		return nil, nil, set.errNoSeed()
	}
	r := der.NewReader(encoded)
	form := r.Peek()
	switch form {
	case der.OctetString:
		long = r.Read(der.OctetString)
	case der.Sequence:
		both := r.Enter(der.Sequence)
		seed, long = both.Read(der.OctetString), both.Read(der.OctetString)
		both.End()
	default:
		seed = r.Read(der.Primitive0)
	}
	what := set.name + " private key"
	switch err := r.End(); {
	case err != nil:
		return nil, nil, malformedDER(what, err)
	case form == der.OctetString && len(long) >= set.longSize: // liboqs puts the public key after it
		return nil, nil, set.errNoSeed()
	case form != der.Primitive0 && len(long) != set.longSize:
		return nil, nil, fmt.Errorf("keys: malformed %s: its expanded key has %d bytes, want %d", what, len(long), set.longSize)
	case len(seed) != set.seedSize:
		return nil, nil, fmt.Errorf("keys: malformed %s: its seed has %d bytes, want %d", what, len(seed), set.seedSize)
	}
	return seed, long, nil
}

func (set *latticeSet) errNoSeed() error {
	return fmt.Errorf("keys: found an expanded %s private key with no seed; keys are held as seeds, and a seed cannot be recovered, "+
		"so export the key again with its seed, or make a new key with: openssl genpkey -algorithm %[1]s -out NEW", set.name)
}
