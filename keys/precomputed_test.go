package keys

import (
	"bytes"
	"crypto"
	"testing"

	"github.com/ctcrypto/ctcrypto/curves/ecdsa"
	"github.com/ctcrypto/ctcrypto/curves/ed25519"
)

func TestPrecomputedKeysAreWrittenAsPlainOnes(t *testing.T) {
	ec, ed := sample(t, "P-256").pub.(*ecdsa.PublicKey), sample(t, "Ed25519").pub.(*ed25519.PublicKey)
	for _, pair := range [][2]crypto.PublicKey{{ec, ec.Precompute()}, {ed, ed.Precompute()}} {
		if !bytes.Equal(must(MarshalPKIXPublicKeyPEM(pair[0])), must(MarshalPKIXPublicKeyPEM(pair[1]))) {
			t.Errorf("%T: the files differ", pair[0])
		}
	}
}
