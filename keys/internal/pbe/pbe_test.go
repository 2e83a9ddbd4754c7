package pbe

import (
	"testing"

	"github.com/ctcrypto/ctcrypto/keys/internal/der"
)

// FuzzParameters checks that whatever is accepted can be run, and is within the limit.
func FuzzParameters(f *testing.F) {
	seq := func(v ...der.Value) der.Value { return der.Nest(der.Sequence, v...) }
	alg := func(id der.OID, v ...der.Value) der.Value { return seq(append([]der.Value{id.Value()}, v...)...) }
	eight, two := der.Primitive(der.OctetString, make([]byte, 8)), der.Unsigned([]byte{2})
	hmac := alg("1.2.840.113549.2.9", der.Nest(der.Null))
	kdf := alg("1.2.840.113549.1.5.12", seq(eight, two, der.Unsigned([]byte{24}), hmac))
	for _, seed := range []der.Value{
		alg("1.2.840.113549.1.5.3", seq(eight, two)),
		alg("1.2.840.113549.1.12.1.3", seq(eight, two)),
		alg("1.2.840.113549.1.5.13", seq(kdf, alg("1.2.840.113549.3.7", eight))),
		alg("1.2.840.113549.1.5.13", seq(kdf, alg("2.16.840.1.101.3.4.1.22", der.Primitive(der.OctetString, make([]byte, 16))))),
		seq(seq(alg("1.2.840.113549.1.5.14", seq(kdf, hmac)), eight), eight),
		seq(seq(alg("2.16.840.1.101.3.4.2.3"), eight), eight, two),
	} {
		f.Add(seed.Marshal(), []byte("pé€😀"))
	}
	f.Add([]byte("DES-EDE3-CBC,0011223344556677"), []byte{})
	f.Fuzz(func(t *testing.T, params, passphrase []byte) {
		isQuick := func(iterations int64) bool {
			if iterations < 1 || iterations > maxIterations {
				t.Fatalf("accepted %d iterations", iterations)
			}
			return iterations < 50
		}
		try := func(s *Scheme, err error) {
			if err == nil && isQuick(s.Iterations()) {
				if _, err := s.Decrypt(make([]byte, 32), passphrase); err != nil && err != ErrPassphrase {
					t.Error(err)
				}
			}
		}
		try(ParseDEKInfo(string(params)))
		try(ReadScheme(der.NewReader(params).Only(der.Sequence)))
		if m, err := ReadMAC(der.NewReader(params).Only(der.Sequence)); err == nil && isQuick(m.Iterations()) {
			if err := m.Verify(params, passphrase); err != ErrPassphrase {
				t.Errorf("a MAC of itself: got %v", err)
			}
		}
	})
}
