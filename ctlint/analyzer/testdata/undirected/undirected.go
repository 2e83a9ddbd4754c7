// Package undirected has no directive. It decrypts under known keys, and checks credentials.
package undirected

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdh"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"

	"golang.org/x/crypto/argon2"
	"golang.org/x/crypto/bcrypt"
	"golang.org/x/crypto/chacha20"
	"golang.org/x/crypto/hkdf"
	"golang.org/x/crypto/nacl/secretbox"
)

func Decrypt(private *ecdh.PrivateKey, peer *ecdh.PublicKey, iv, text []byte, r io.Reader) {
	shared, _ := private.ECDH(peer)
	var key [32]byte
	io.ReadFull(hkdf.New(sha256.New, shared, nil, nil), key[:])
	block, _ := aes.NewCipher(key[:])
	cipher.NewCBCDecrypter(block, iv).CryptBlocks(text, text)
	stream, _ := chacha20.NewUnauthenticatedCipher(key[:], iv)
	stream.XORKeyStream(text, text)
	opened, _ := secretbox.Open(nil, text, new([24]byte), &key)
	rest, _ := io.ReadAll(cipher.StreamReader{S: cipher.NewCTR(block, iv), R: r})
	ed25519.Verify(iv, shared, text)
	fmt.Println(text, opened, rest)
	_ = bytes.Equal(key[:], text) // want `\[call\]`
}

func Halves(key ed25519.PrivateKey, other []byte) []bool {
	return []bool{
		bytes.Equal(ed25519.PublicKey(key[32:]), other),
		bytes.Equal([]byte(key)[40:48], other),
		bytes.Equal(key[31:], other), // want `\[call\]`
		bytes.Equal(key[:32], other), // want `\[call\]`
	}
}

func Credentials(r *http.Request, got string, stored []byte) []bool {
	token, _ := os.LookupEnv("DEPLOY_API_KEY")
	user, password, _ := r.BasicAuth()
	hashed, _ := bcrypt.GenerateFromPassword([]byte(password), 10)
	stretched := base64.StdEncoding.EncodeToString(argon2.IDKey([]byte(got), nil, 1, 8, 1, 32))
	fmt.Println(token, hashed, stretched)
	id, _, found := strings.Cut(token, ":")
	var encoded bytes.Buffer
	base64.NewEncoder(base64.StdEncoding, &encoded).Write([]byte(token))
	return []bool{
		found && user == got,
		token == "" || strings.EqualFold(token, "") || bytes.Equal(hashed, nil),
		os.Getenv("TOKEN_FILE") == got,
		bcrypt.CompareHashAndPassword(stored, []byte(password)) == nil,
		id == got,                              // want `\[compare\]`
		strings.Split(token, ",")[0] == got,    // want `\[compare\]`
		encoded.String() == got,                // want `\[compare\]`
		url.QueryEscape(rand.Text()) == got,    // want `\[compare\]`
		stretched == got,                       // want `\[compare\]`
		bytes.Equal(hashed, stored),            // want `\[call\]`
		strings.EqualFold(password, "letmein"), // want `\[call\]`
	}
}
