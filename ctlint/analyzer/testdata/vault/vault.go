// Package vault has no directive. It derives keys and encrypts, mostly with x/crypto.
package vault

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/rc4"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base64"
	"encoding/hex"
	"io"
	"slices"
	"strings"

	"golang.org/x/crypto/blake2b"
	"golang.org/x/crypto/blowfish"
	"golang.org/x/crypto/chacha20poly1305"
	"golang.org/x/crypto/cryptobyte"
	"golang.org/x/crypto/curve25519"
	"golang.org/x/crypto/hkdf"
	"golang.org/x/crypto/nacl/auth"
	"golang.org/x/crypto/nacl/box"
)

func derive(password, salt []byte) []byte { return hkdf.Extract(sha256.New, password, salt) }

func Seal(password, msg []byte) string {
	salt, nonce := make([]byte, 16), make([]byte, chacha20poly1305.NonceSizeX)
	rand.Read(salt)
	rand.Read(nonce)
	aead, err := chacha20poly1305.NewX(derive(password, salt))
	if err != nil {
		panic(err)
	}
	return base64.StdEncoding.EncodeToString(slices.Concat(salt, aead.Seal(nonce, nonce, msg, nil)))
}

func Login(password, salt, stored []byte) bool {
	return subtle.ConstantTimeCompare(derive(password, salt), stored) == 1
}

func HastyLogin(password, salt, stored []byte) bool {
	return bytes.Equal(derive(password, salt), stored) // want `\[call\]`
}

func CBC(master, iv, blocks []byte) (string, []byte) {
	key := make([]byte, 16)
	if _, err := io.ReadFull(hkdf.New(sha256.New, master, nil, nil), key); err != nil {
		return "", nil
	}
	block, _ := aes.NewCipher(key)
	sealed, plain := make([]byte, len(blocks)), make([]byte, len(blocks))
	cipher.NewCBCEncrypter(block, iv).CryptBlocks(sealed, blocks)
	cipher.NewCBCDecrypter(block, iv).CryptBlocks(plain, blocks)
	plain = plain[:len(plain)-int(plain[len(plain)-1])] // under a known key, the text is no secret
	return hex.EncodeToString(sealed), plain
}

func Box(peer *[32]byte, nonce *[24]byte, msg []byte) []string {
	public, private, _ := box.GenerateKey(rand.Reader)
	if _, ok := box.Open(nil, msg, nonce, peer, private); !ok {
		return nil
	}
	return []string{
		hex.EncodeToString(public[:]),
		hex.EncodeToString(box.Seal(nil, msg, nonce, peer, private)),
		hex.EncodeToString(private[:]), // want `\[call\]`
	}
}

func Agree(scalar, peer []byte) []string {
	public, _ := curve25519.X25519(scalar, curve25519.Basepoint)
	shared, _ := curve25519.X25519(scalar, peer)
	return []string{
		hex.EncodeToString(public),
		hex.EncodeToString(shared), // want `\[call\]`
	}
}

func Tag(key *[32]byte, msg []byte, got [32]byte) (string, bool) {
	tag := auth.Sum(msg, key)
	return hex.EncodeToString(tag[:]), *tag == got // want `\[compare\]`
}

// Copying a key about is safe, and the copies are still keys.
func Transcript(password, salt []byte) string {
	key := derive(password, salt)
	var b cryptobyte.Builder
	b.AddUint16(1)
	b.AddBytes(key)
	var buf bytes.Buffer
	buf.Write(bytes.Join([][]byte{salt, b.BytesOrPanic()}, nil))
	var sb strings.Builder
	sb.Write(buf.Bytes())
	h, _ := blake2b.New256(nil)
	io.WriteString(h, sb.String())
	io.Copy(h, bytes.NewReader(key))
	return hex.EncodeToString(h.Sum(nil)) // want `\[call\]`
}

func Tables(password, salt []byte) {
	rc4.NewCipher(derive(password, salt))      // want `\[call\]`
	blowfish.NewCipher(derive(password, salt)) // want `\[call\]`
}
