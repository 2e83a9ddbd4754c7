// Peer is an ordinary program that speaks TLS and SSH.
//
//	peer connect    makes connections of many kinds to itself
//	peer serve      prints the addresses of an HTTPS and an SSH server on loopback
//	peer time       times TLS
package main

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
)

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func newKey(kind string) crypto.Signer {
	switch kind {
	case "RSA":
		return must(rsa.GenerateKey(rand.Reader, 2048))
	case "Ed25519":
		_, key, err := ed25519.GenerateKey(nil)
		return must(key, err)
	}
	curves := map[string]elliptic.Curve{"P-256": elliptic.P256(), "P-384": elliptic.P384(), "P-521": elliptic.P521()}
	return must(ecdsa.GenerateKey(curves[kind], rand.Reader))
}

func listen() net.Listener { return must(net.Listen("tcp", "127.0.0.1:0")) }

// connected returns the two ends of a connection.
func connected() (client, server net.Conn) {
	l := listen()
	defer l.Close()
	return must(net.Dial("tcp", l.Addr().String())), must(l.Accept())
}

const greeting = "hello from the peer\n"

func main() {
	switch os.Args[1] {
	case "connect":
		keys := map[string]crypto.Signer{}
		for _, kind := range []string{"P-256", "P-384", "P-521", "Ed25519", "RSA"} {
			keys[kind] = newKey(kind)
		}
		fmt.Println(connectTLS(keys), "TLS and", connectSSH(keys), "SSH connections")
	case "serve":
		web, shell := listen(), listen()
		config, _ := tlsConfigs(newKey("P-256"))
		server := &http.Server{TLSConfig: config, Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { io.WriteString(w, greeting) })}
		go server.ServeTLS(web, "", "")
		go func() {
			for key := newKey("Ed25519"); ; {
				go serveSSH(must(shell.Accept()), key)
			}
		}()
		fmt.Println(web.Addr(), shell.Addr())
		io.Copy(io.Discard, os.Stdin)
	case "time":
		timeTLS()
	}
}
