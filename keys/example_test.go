package keys_test

import (
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"log"
	"net/http"
	"os"

	"golang.org/x/crypto/ssh"

	"github.com/ctcrypto/ctcrypto/curves/ecdsa"
	"github.com/ctcrypto/ctcrypto/keys"
)

// A key is written, read back, and signs a certificate request.
func Example() {
	generated, err := ecdsa.GenerateKey(ecdsa.P256(), nil)
	if err != nil {
		log.Fatal(err)
	}
	defer generated.Wipe()
	file, err := keys.MarshalPKCS8PrivateKeyPEM(generated)
	if err != nil {
		log.Fatal(err)
	}
	defer clear(file)

	key, err := keys.ParsePrivateKey(file)
	if err != nil {
		log.Fatal(err)
	}
	defer key.Wipe()
	signer, err := keys.Signer(key)
	if err != nil {
		log.Fatal(err)
	}
	der, err := x509.CreateCertificateRequest(rand.Reader, &x509.CertificateRequest{DNSNames: []string{"example.com"}}, signer)
	if err != nil {
		log.Fatal(err)
	}

	request, err := x509.ParseCertificateRequest(der)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(key, request.SignatureAlgorithm, request.CheckSignature() == nil)
	// Output: ecdsa.PrivateKey(P-256) ECDSA-SHA256 true
}

func ExampleLoadX509KeyPair() {
	cert, err := keys.LoadX509KeyPair("cert.pem", "key.pem")
	if err != nil {
		log.Fatal(err)
	}
	server := &http.Server{
		Addr:      "localhost:8443",
		TLSConfig: &tls.Config{Certificates: []tls.Certificate{cert}},
	}
	// Given file names, net/http would load the key again, for Go's code.
	log.Fatal(server.ListenAndServeTLS("", ""))
}

func ExampleX509KeyPairWithPassphrase() {
	file, err := os.ReadFile("server.p12")
	if err != nil {
		log.Fatal(err)
	}
	passphrase := []byte(os.Getenv("KEYSTORE_PASSWORD"))
	// A PKCS #12 file holds the chain too.
	cert, err := keys.X509KeyPairWithPassphrase(nil, file, passphrase)
	clear(file)
	clear(passphrase)
	if err != nil {
		log.Fatal(err)
	}
	server := &http.Server{
		Addr:      "localhost:8443",
		TLSConfig: &tls.Config{Certificates: []tls.Certificate{cert}},
	}
	log.Fatal(server.ListenAndServeTLS("", ""))
}

func ExampleSigner_ssh() {
	file, err := os.ReadFile("id_ed25519")
	if err != nil {
		log.Fatal(err)
	}
	key, err := keys.ParsePrivateKey(file)
	clear(file)
	if err != nil {
		log.Fatal(err)
	}
	defer key.Wipe()
	signer, err := keys.Signer(key)
	if err != nil {
		log.Fatal(err)
	}
	identity, err := ssh.NewSignerFromSigner(signer)
	if err != nil {
		log.Fatal(err)
	}
	// To log in, put ssh.PublicKeys(identity) in the Auth of an ssh.ClientConfig.
	fmt.Println(ssh.FingerprintSHA256(identity.PublicKey()))
}
