package given

import (
	"context"
	"crypto/aes"
	"crypto/ecdh"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"io"
	"time"
)

type session struct {
	key  []byte //ct:secret
	uses int
}

type slot int

func Travel(ctx context.Context, s *session) {
	ctx, cancel := context.WithTimeout(context.WithValue(ctx, slot(0), s), time.Second)
	defer cancel()
	if got := ctx.Value(slot(0)).(*session); ctx.Err() == nil && got.uses > 0 {
		_ = table[got.key[0]] // want `\[index\]`
	}
}

//ct:secret word
func Carry(ctx context.Context, word, guess string) bool {
	return context.WithoutCancel(context.WithValue(ctx, slot(1), word)).Value(slot(1)).(string) == guess // want `\[compare\]`
}

//ct:secret key
//ct:public id, nonce
func Publish(key, id, nonce []byte) {
	io.ReadFull(rand.Reader, nonce)
	h := sha256.New()
	h.Write(key)
	h.Sum(id[:0]) // want `\[public\]`
}

//ct:secret der, key
func Standard(der []byte, key *ecdh.PrivateKey, pub ed25519.PublicKey, text []byte) {
	x509.ParsePKCS8PrivateKey(der) // want `\[call\]`
	ed25519.Verify(pub, der, nil)  // want `\[call\]`
	shared, _ := key.ECDH(key.PublicKey())
	block, _ := aes.NewCipher(shared)
	block.Decrypt(text, text)
	_ = table[text[0]] // want `\[index\]`
}
