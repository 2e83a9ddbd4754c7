//go:build go1.27

package keys

import (
	"bytes"
	"crypto"
	stdmldsa "crypto/mldsa"
	"crypto/rand"
	"crypto/sha3"
	"crypto/tls"
	"crypto/x509"
	"io"
	"slices"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"github.com/ctcrypto/ctcrypto/lattice/mldsa"
)

func TestMLDSAAgreesWithX509(t *testing.T) {
	eachLattice(t, mldsaNames, func(t *testing.T, k sampleKey, _ latticeParts) {
		private, public := must(MarshalPKCS8PrivateKey(k.priv)), must(MarshalPKIXPublicKey(k.pub))
		std := must(x509.ParsePKCS8PrivateKey(private)).(*stdmldsa.PrivateKey)
		if !bytes.Equal(must(x509.MarshalPKCS8PrivateKey(std)), private) || !bytes.Equal(must(x509.MarshalPKIXPublicKey(std.Public())), public) {
			t.Error("Go writes other files")
		}
		if !std.Equal(must(VarTimeToStdPrivateKey(k.priv))) || !std.PublicKey().Equal(must(ToStdPublicKey(k.pub))) {
			t.Error("a key changes on its way to Go")
		}
		if !k.priv.Equal(must(VarTimeFromStdPrivateKey(std))) || !k.pub.Equal(must(FromStdPublicKey(std.Public()))) {
			t.Error("a key changes on its way from Go")
		}
		refusal(t, "FromStdPublicKey")(MarshalPKIXPublicKey(std.Public()))
	})
	refusal(t, "uninitialised")(VarTimeFromStdPrivateKey((*stdmldsa.PrivateKey)(nil)))
	refusal(t, "uninitialised")(VarTimeFromStdPrivateKey(new(stdmldsa.PrivateKey)))
	refusal(t, "uninitialised")(FromStdPublicKey((*stdmldsa.PublicKey)(nil)))
	refusal(t, "uninitialised")(FromStdPublicKey(new(stdmldsa.PublicKey)))
}

func TestMLDSASignerOptions(t *testing.T) {
	eachLattice(t, mldsaNames, func(t *testing.T, k sampleKey, p latticeParts) {
		signer, message := must(Signer(k.priv)).(crypto.MessageSigner), []byte("message")
		verify := func(what any, sig []byte, context string) {
			t.Helper()
			if err := stdmldsa.Verify(signer.Public().(*stdmldsa.PublicKey), message, sig, &stdmldsa.Options{Context: context}); err != nil {
				t.Errorf("%#v: %v", what, err)
			}
		}
		for opts, context := range map[crypto.SignerOpts]string{
			&stdmldsa.Options{Context: "c"}: "c", &mldsa.Options{Context: "d"}: "d", nil: "", crypto.Hash(0): "",
			(*stdmldsa.Options)(nil): "", (*mldsa.Options)(nil): "",
		} {
			verify(opts, must(signer.Sign(nil, message, opts)), context)
			verify(opts, must(signer.SignMessage(rand.Reader, message, opts)), context)
		}
		mu := sha3.SumSHAKE256(slices.Concat(sha3.SumSHAKE256(p.public, 64), []byte{0, 1, 'c'}, message), 64)
		verify("μ", must(signer.Sign(nil, mu, crypto.MLDSAMu)), "c")

		refusal(t, "64")(signer.Sign(nil, mu[1:], crypto.MLDSAMu))
		refusal(t, "mldsa: ")(signer.Sign(nil, mu, crypto.SHA512))
		refusal(t, "opts must be")(signer.Sign(nil, message, otherOptions{})) // which might hold a context
		refusal(t, "context")(signer.Sign(nil, message, &stdmldsa.Options{Context: strings.Repeat("c", 256)}))
		refusal(t, "name no hash")(signer.SignMessage(nil, mu, crypto.MLDSAMu))
		refusal(t, "name no hash")(signer.SignMessage(nil, message, crypto.SHA512))
		k.priv.Wipe()
		refusal(t, "wiped")(signer.Sign(nil, message, nil))
	})
}

func TestMLDSASignsForSSH(t *testing.T) {
	eachLattice(t, mldsaNames, func(t *testing.T, k sampleKey, p latticeParts) {
		signer := must(ssh.NewSignerFromSigner(must(Signer(k.priv))))
		if err := signer.PublicKey().Verify(p.public, must(signer.Sign(rand.Reader, p.public))); err != nil {
			t.Error(err)
		}
		refusal(t, "ML-DSA key in SSH's format")(ParsePublicKey(ssh.MarshalAuthorizedKey(signer.PublicKey())))
	})
}

// Each side verifies the other's certificate and signature with Go's code.
func TestMLDSAShakesHandsWithGo(t *testing.T) {
	eachLattice(t, mldsaNames, func(t *testing.T, k sampleKey, p latticeParts) {
		leaf, roots := issue(t, k.name, k.name, 0), x509.NewCertPool()
		roots.AppendCertsFromPEM(leaf)
		cert := must(LoadX509KeyPair(saved(t, leaf), saved(t, p.pkcs8(bothForm(p.seed, p.long)))))
		if err := cert.Leaf.CheckSignatureFrom(cert.Leaf); err != nil {
			t.Error(err)
		}
		config := &tls.Config{
			Certificates: []tls.Certificate{cert}, ServerName: "localhost",
			RootCAs: roots, ClientCAs: roots, ClientAuth: tls.RequireAndVerifyClientCert,
		}
		conn := must(tls.Dial("tcp", greetOnce(t, config), config))
		defer conn.Close()
		if got := string(must(io.ReadAll(conn))); got != "hello over TLS 1.3\n" {
			t.Errorf("got %q", got)
		}
		other, err := X509KeyPair(leaf, must(MarshalPKCS8PrivateKey(otherSample(t, k.name).priv)))
		refusal(t, "does not match")(other.PrivateKey, err)
	})
}

func TestMLDSAShakesHandsWithOpenSSL(t *testing.T) {
	for _, name := range mldsaNames {
		inWorkshop(t, name, func(w workshop) {
			leaf := issue(w.T, name, name, 0)
			w.save("cert", leaf)
			w.run("openssl4 verify -check_ss_sig -CAfile cert cert")
			address := greetOnce(w.T, &tls.Config{Certificates: []tls.Certificate{must(X509KeyPair(leaf, keyFileOf(w.T, name)))}})
			out := w.run("openssl4 s_client -quiet -CAfile cert -verify_return_error -verify_hostname localhost -connect " + address)
			if string(out) != "hello over TLS 1.3\n" {
				w.Errorf("got %q", out)
			}
		})
	}
}
