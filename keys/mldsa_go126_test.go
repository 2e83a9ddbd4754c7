//go:build !go1.27

package keys

import (
	"os"
	"testing"
)

func TestMLDSAAdaptersNameTheGoVersion(t *testing.T) {
	const advice = "build with Go 1.27"
	k := sample(t, "ML-DSA-65")
	refusal(t, advice)(Signer(k.priv))
	refusal(t, advice)(ToStdPublicKey(k.pub))
	refusal(t, advice)(VarTimeToStdPrivateKey(k.priv))
	inWorkshop(t, "key pair", func(w workshop) {
		both := w.run("openssl4 req -x509 -newkey ML-DSA-65 -nodes -subj /CN=localhost -keyout - -config " + os.DevNull)
		cert, err := X509KeyPair(both, both)
		refusal(w.T, advice)(cert.PrivateKey, err)
	})
}
