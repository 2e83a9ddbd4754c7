package keys

import (
	"crypto/x509"
	"strings"
	"testing"
)

func TestIssuerAmongNamesOfOneKey(t *testing.T) {
	id := []byte{1}
	leaf := &x509.Certificate{RawIssuer: []byte("new"), AuthorityKeyId: id}
	certs := []*x509.Certificate{
		{RawSubject: []byte("new"), SubjectKeyId: []byte{2}},
		{RawSubject: []byte("old"), SubjectKeyId: id},
		{RawSubject: []byte("new"), SubjectKeyId: id},
	}
	for count, want := range []int{-1, -1, 1, 2} {
		if got := indexOfIssuer(certs[:count], leaf); got != want {
			t.Errorf("among %d certificates: got number %d, want %d", count, got, want)
		}
	}
}

func TestBlocksAreCountedBeforeAnyIsOpened(t *testing.T) {
	block := blockText("ENCRYPTED PRIVATE KEY", encryptedWith("right", stdPKCS8(t, sample(t, "P-256")), 1))
	_, err := ParsePrivateKeyWithPassphrase([]byte(strings.Repeat(block, maxPrivateBlocks+1)), []byte("wrong"))
	if err == nil || !strings.Contains(err.Error(), "5 private key blocks") {
		t.Errorf("got %v, want the limit", err)
	}
}
