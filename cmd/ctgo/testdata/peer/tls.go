package main

import (
	"crypto"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"math/big"
	"net"
	"net/http"
	"runtime"
	"strings"
	"time"
)

func tlsConfigs(key crypto.Signer) (server, client *tls.Config) {
	template := &x509.Certificate{SerialNumber: big.NewInt(1), DNSNames: []string{"localhost"}, NotAfter: time.Now().Add(time.Hour)}
	der := must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))
	roots := x509.NewCertPool()
	roots.AddCert(must(x509.ParseCertificate(der)))
	return &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: key}}},
		&tls.Config{RootCAs: roots, ServerName: "localhost"}
}

// talk shakes hands and passes the greeting.
func talk(a, b net.Conn, client, server *tls.Config) {
	defer a.Close()
	go func() {
		defer b.Close()
		io.WriteString(tls.Server(b, server), greeting)
	}()
	got := make([]byte, len(greeting))
	if must(io.ReadFull(tls.Client(a, client), got)); string(got) != greeting {
		panic("the greeting changed")
	}
}

// connectTLS tries each key, each group and each suite without DES or RC4, and resumes each session.
func connectTLS(keys map[string]crypto.Signer) (count int) {
	try := func(kind string, set func(*tls.Config)) {
		server, client := tlsConfigs(keys[kind])
		set(server)
		set(client)
		client.ClientSessionCache = tls.NewLRUClientSessionCache(1)
		for range 2 {
			a, b := connected()
			talk(a, b, client, server)
			count++
		}
	}
	for kind := range keys {
		try(kind, func(*tls.Config) {})
		try(kind, func(c *tls.Config) { c.MaxVersion = tls.VersionTLS12 })
	}
	for _, group := range []tls.CurveID{tls.X25519, tls.CurveP256, tls.CurveP384, tls.CurveP521, tls.SecP256r1MLKEM768, tls.SecP384r1MLKEM1024} {
		try("P-256", func(c *tls.Config) { c.CurvePreferences = []tls.CurveID{group} })
	}
	for _, suite := range append(tls.CipherSuites(), tls.InsecureCipherSuites()...) {
		kind := map[bool]string{false: "RSA", true: "P-256"}[strings.Contains(suite.Name, "ECDSA")]
		if strings.Contains(suite.Name, "_WITH_AES") || strings.Contains(suite.Name, "_WITH_CHACHA") {
			try(kind, func(c *tls.Config) { c.MaxVersion, c.CipherSuites = tls.VersionTLS12, []uint16{suite.ID} })
		}
	}
	return count
}

// timeTLS prints the best of many slices, in nanoseconds, with both ends on one core: for a
// default handshake, and for a megabyte of HTTPS.
func timeTLS() {
	runtime.GOMAXPROCS(1)
	best := func(n int, f func()) time.Duration {
		least := time.Hour
		for range 15 {
			start := time.Now()
			for range n {
				f()
			}
			least = min(least, time.Since(start)/time.Duration(n))
		}
		return least
	}
	server, client := tlsConfigs(newKey("P-256"))
	handshake := best(50, func() {
		a, b := net.Pipe()
		talk(a, b, client, server)
	})

	l, body := listen(), make([]byte, 1<<20)
	go http.Serve(tls.NewListener(l, server), http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.Write(body) }))
	web := &http.Client{Transport: &http.Transport{TLSClientConfig: client}}
	download := best(10, func() {
		response := must(web.Get("https://" + l.Addr().String()))
		must(io.Copy(io.Discard, response.Body))
		response.Body.Close()
	})
	fmt.Println(int64(handshake), int64(download))
}
