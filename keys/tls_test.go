package keys

import (
	"context"
	"crypto"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

const patience = 30 * time.Second

// issue returns, in PEM, a certificate for localhost and for the key subject,
// signed by the key issuer. If the two are one, it is a CA's.
func issue(t *testing.T, subject, issuer string, algorithm x509.SignatureAlgorithm) []byte {
	pub := must(ToStdPublicKey(sample(t, subject).pub))
	key := sample(t, issuer).priv
	template := &x509.Certificate{
		Subject:   pkix.Name{CommonName: subject},
		DNSNames:  []string{"localhost"},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour),
		BasicConstraintsValid: true, IsCA: subject == issuer,
		SignatureAlgorithm: algorithm,
	}
	parent := &x509.Certificate{Subject: pkix.Name{CommonName: issuer}}
	der := must(x509.CreateCertificate(rand.Reader, template, parent, pub, must(Signer(key))))
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
}

func keyFileOf(t *testing.T, name string) []byte {
	return must(MarshalPKCS8PrivateKeyPEM(sample(t, name).priv))
}

func saved(t *testing.T, data []byte) string { return saveFile(t, t.TempDir(), "file.pem", data) }

func opensslSays(t *testing.T, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	out, err := exec.CommandContext(ctx, testutil.Program(t, "openssl"), args...).CombinedOutput()
	return string(out), err
}

func TestKeyPairFromOneFile(t *testing.T) {
	path := saved(t, slices.Concat(issue(t, "P-256", "Ed25519", 0), keyFileOf(t, "P-256"), issue(t, "Ed25519", "Ed25519", 0)))
	cert := must(LoadX509KeyPair(path, path))
	want := must(tls.LoadX509KeyPair(path, path))
	if !slices.EqualFunc(cert.Certificate, want.Certificate, slices.Equal) || !cert.Leaf.Equal(want.Leaf) {
		t.Error("the chain differs from crypto/tls's")
	}
	sig := must(cert.PrivateKey.(crypto.MessageSigner).SignMessage(nil, nil, crypto.SHA256))
	if err := cert.Leaf.CheckSignature(x509.ECDSAWithSHA256, nil, sig); err != nil {
		t.Error(err)
	}
}

func TestBadKeyPairs(t *testing.T) {
	leaf, root, key := issue(t, "P-256", "Ed25519", 0), issue(t, "Ed25519", "Ed25519", 0), keyFileOf(t, "P-256")
	for cause, files := range map[string][2][]byte{
		"the certificate does not match": {root, key},
		"number 2 does":                  {slices.Concat(root, leaf), key},
		"private key":                    {key, leaf},
		"certificate":                    {leaf, leaf},
		"cannot sign":                    {leaf, keyFileOf(t, "X25519")},
		"no known kind":                  {pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: []byte{0x30, 0}}), key},
		"1 MiB":                          {leaf, slices.Concat(key, make([]byte, 1<<20))},
		"empty":                          {leaf, nil},
	} {
		cert, err := X509KeyPair(files[0], files[1])
		refusal(t, cause)(cert.PrivateKey, err)
		keyFile := saved(t, files[1])
		cert, err = LoadX509KeyPair(saved(t, files[0]), keyFile)
		refusal(t, cause)(cert.PrivateKey, err)
		refusal(t, keyFile)(cert.PrivateKey, err)
	}
	if _, err := LoadX509KeyPair(saved(t, leaf), filepath.Join(t.TempDir(), "absent")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: got %v", err)
	}
}

func TestOpenSSLVerifiesOurCertificates(t *testing.T) {
	if testing.Short() {
		t.Skip("starts openssl")
	}
	for algorithm, issuer := range map[x509.SignatureAlgorithm]string{
		x509.SHA256WithRSA: "RSA", x509.SHA384WithRSAPSS: "RSA", x509.PureEd25519: "Ed25519",
		x509.ECDSAWithSHA256: "P-256", x509.ECDSAWithSHA384: "P-384", x509.ECDSAWithSHA512: "P-521",
	} {
		root, leaf := saved(t, issue(t, issuer, issuer, algorithm)), issue(t, "P-224", issuer, algorithm)
		if out, err := opensslSays(t, "verify", "-check_ss_sig", "-CAfile", root, saved(t, leaf)); err != nil {
			t.Errorf("%v: %v\n%s", algorithm, err, out)
		}
		block, _ := pem.Decode(leaf)
		block.Bytes[len(block.Bytes)-2] ^= 1
		if out, err := opensslSays(t, "verify", "-CAfile", root, saved(t, pem.EncodeToMemory(block))); err == nil || !strings.Contains(out, "signature failure") {
			t.Errorf("%v, with a damaged signature: %v\n%s", algorithm, err, out)
		}
	}
}

// greetOnce serves one connection on loopback, and returns the address.
func greetOnce(t *testing.T, config *tls.Config) string {
	listener := must(tls.Listen("tcp", "127.0.0.1:0", config))
	done := make(chan struct{})
	t.Cleanup(func() {
		listener.Close()
		<-done
	})
	go func() {
		defer close(done)
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		conn.SetDeadline(time.Now().Add(patience))
		server := conn.(*tls.Conn)
		if err := server.Handshake(); err != nil {
			t.Errorf("server: %v", err)
			return
		}
		fmt.Fprintln(conn, "hello over", tls.VersionName(server.ConnectionState().Version))
		server.CloseWrite()
		io.Copy(io.Discard, conn)
	}()
	return listener.Addr().(*net.TCPAddr).String()
}

func TestOpenSSLShakesHands(t *testing.T) {
	if testing.Short() {
		t.Skip("starts openssl")
	}
	handshake := func(name, version string, suites []uint16, extra ...string) {
		t.Run(strings.Join(append([]string{name, version}, extra...), " "), func(t *testing.T) {
			certFile := saved(t, issue(t, name, name, 0))
			cert := must(LoadX509KeyPair(certFile, saved(t, keyFileOf(t, name))))
			address := greetOnce(t, &tls.Config{Certificates: []tls.Certificate{cert}, CipherSuites: suites})
			out, err := opensslSays(t, append([]string{
				"s_client", "-connect", address, "-tls" + strings.ReplaceAll(version, ".", "_"), "-quiet",
				"-CAfile", certFile, "-verify_return_error", "-verify_hostname", "localhost",
			}, extra...)...)
			if err != nil || !strings.Contains(out, "hello over TLS "+version) {
				t.Errorf("s_client: %v\n%s", err, out)
			}
		})
	}
	for _, name := range []string{"RSA", "P-256", "P-384", "P-521", "Ed25519"} {
		handshake(name, "1.2", nil)
		handshake(name, "1.3", nil)
	}
	handshake("RSA", "1.2", nil, "-sigalgs", "RSA+SHA256")
	handshake("RSA", "1.2", []uint16{tls.TLS_RSA_WITH_AES_128_GCM_SHA256}, "-cipher", "AES128-GCM-SHA256")
}
