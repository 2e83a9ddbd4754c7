// Package given hands values of its own to the standard library, which calls them.
package given

import (
	"bytes"
	"crypto"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/binary"
	"fmt"
	"hash"
	"io"
	"iter"
	"net/http"
	"runtime"
	"sort"
	"sync"
)

var table [256]byte

type source struct{ state byte }

func (s *source) Read(p []byte) (int, error) {
	p[0] = table[s.state] // want `\[index\]`
	return 1, nil
}

type drain struct{ seen int }

func (d *drain) Write(p []byte) (int, error) {
	d.seen += int(table[p[0]]) // want `\[index\]`
	return len(p), nil
}

type logger struct{ pad byte }

func (l logger) Write(p []byte) (int, error) { return int(table[l.pad]), nil } // want `\[index\]`

//ct:secret key
func Streams(key []byte, unknown io.Writer, n *uint16) {
	io.ReadAll(&source{key[0]})
	io.CopyN(new(drain), bytes.NewReader(key), 4)
	fmt.Fprintln(logger{key[0]}, "hello")
	binary.Write(unknown, binary.BigEndian, key) // want `\[call\]`

	h := sha256.New()
	io.Copy(io.MultiWriter(io.Discard, h), bytes.NewReader(key))
	_ = table[h.Sum(nil)[0]] // want `\[index\]`
	binary.Decode(key, binary.LittleEndian, n)
	_ = table[*n] // want `\[index\]`
}

type checksum struct {
	hash.Hash
	count int
}

func (c *checksum) Write(p []byte) (int, error) {
	if c.count++; c.count > 64 {
		return 0, nil
	}
	_ = table[p[0]] // want `\[index\]`
	return len(p), nil
}

//ct:secret msg
func Authenticate(key, msg []byte) {
	hmac.New(func() hash.Hash { return new(checksum) }, key).Write(msg)
}

type substitution struct{}

func (substitution) BlockSize() int          { return 1 }
func (substitution) Encrypt(dst, src []byte) { dst[0] = table[src[0]] } // want `\[index\]`
func (substitution) Decrypt(dst, src []byte) { dst[0] = table[src[0]] }

//ct:secret msg
func Chain(out, iv, msg []byte) { cipher.NewCBCEncrypter(substitution{}, iv).CryptBlocks(out, msg) }

type signer struct{ d byte }

func (signer) Public() crypto.PublicKey { return nil }
func (s signer) Sign(io.Reader, []byte, crypto.SignerOpts) ([]byte, error) {
	return []byte{200 / s.d}, nil // want `\[arith\]`
}

type gate struct{ word string }

func (g gate) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	_ = g.word == r.Host // want `\[compare\]`
}

type transport struct{ word string }

func (t transport) RoundTrip(r *http.Request) (*http.Response, error) {
	_ = t.word == r.Host // want `\[compare\]`
	return nil, nil
}

//ct:secret word
func Network(word string, request *x509.CertificateRequest) {
	x509.CreateCertificateRequest(nil, request, signer{word[0]})
	config := &tls.Config{VerifyConnection: func(s tls.ConnectionState) error {
		_ = s.ServerName == word // want `\[compare\]`
		return nil
	}}
	start(&http.Server{Handler: http.StripPrefix("/a", gate{word}), TLSConfig: config})
	(&http.Client{Transport: transport{word}}).Get("")
}

func start(s *http.Server) { s.ListenAndServeTLS("", "") }

//ct:secret key
func Helpers(key []byte) {
	sort.Slice(key, func(i, j int) bool { return key[i] < key[j] })    // want `\[call\]`
	runtime.SetFinalizer(&key, func(k *[]byte) { _ = table[(*k)[0]] }) // want `\[index\]`

	next, stop := iter.Pull2(func(yield func(int, byte) bool) { yield(0, key[0]) })
	defer stop()
	i, b, _ := next()
	_ = table[i]
	_ = table[b] // want `\[index\]`

	pool := sync.Pool{New: func() any { return key }}
	_ = table[pool.Get().([]byte)[0]] // want `\[index\]`

	var m sync.Map
	m.Store(1, key[0])
	m.CompareAndSwap(1, byte(2), byte(3)) // want `\[call\]`
	m.Range(func(id, v any) bool {
		_ = table[id.(int)]
		_ = table[v.(byte)] // want `\[index\]`
		return true
	})
}
