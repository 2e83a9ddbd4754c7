package policy

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// uses has a typical use of each package, on the bytes b. The linker drops
// what a program does not reach, so an import alone would measure little.
var uses = []struct{ name, imports, code string }{
	{"AES-GCM", "aesct", `fmt.Println(aesct.NewGCM(b))`},
	{"AES-all", "aesct", `fmt.Println(aesct.NewCipher, aesct.NewGCM, aesct.NewGCMSIV, aesct.NewCTR, aesct.NewCBCDecrypter)`},
	{"chacha20poly1305", "chacha20/chacha20poly1305", `fmt.Println(chacha20poly1305.NewX(b))`},
	{"openssh", "chacha20/openssh", `c, _ := openssh.New(b); fmt.Println(c.Open(nil, 0, c.Seal(nil, 0, b)))`},
	{"chacha20", "chacha20", `c, _ := chacha20.New(b, b); c.XORKeyStream(b, b)`},
	{"salsa20", "estream/salsa20", `c, _ := salsa20.New(b, b); c.XORKeyStream(b, b)`},
	{"hc", "estream/hc", `c, _ := hc.New128(b, b); c.XORKeyStream(b, b)`},
	{"poly1305", "poly1305", `poly1305.Sum((*[16]byte)(b), b, (*[32]byte)(b))`},
	{"ghashct", "ghashct", `h, _ := ghashct.New(b); h.Write(b); fmt.Println(h.Sum(nil))`},
	{"sha1", "hash/sha1", `fmt.Println(sha1.Sum(b))`},
	{"sha256", "hash/sha256", `fmt.Println(sha256.Sum256(b))`},
	{"sha512", "hash/sha512", `fmt.Println(sha512.Sum512(b))`},
	{"sha3", "hash/sha3", `fmt.Println(sha3.Sum256(b))`},
	{"hmac", "hash/hmac hash/sha256", `h := hmac.New(sha256.New, b); h.Write(b); fmt.Println(h.Sum(nil))`},
	{"hkdf", "hash/hkdf hash/sha256", `fmt.Println(hkdf.Key(sha256.New, b, b, "", 32))`},
	{"pbkdf2", "hash/pbkdf2 hash/sha256", `fmt.Println(pbkdf2.Key(sha256.New, "", b, 1000, 32))`},
	{"X25519", "curves/ecdh", `k, _ := ecdh.X25519().GenerateKey(nil); fmt.Println(k.ECDH(k.PublicKey()))`},
	{"ECDH-P256", "curves/ecdh", `k, _ := ecdh.P256().GenerateKey(nil); fmt.Println(k.ECDH(k.PublicKey()))`},
	{"ECDSA-P256", "curves/ecdsa", `k, _ := ecdsa.GenerateKey(ecdsa.P256(), nil); s, _ := ecdsa.SignASN1(nil, k, b); fmt.Println(ecdsa.VerifyASN1(k.PublicKey(), b, s))`},
	{"ECDSA-all", "curves/ecdsa", `k, _ := ecdsa.GenerateKey([]*ecdsa.Curve{ecdsa.P224(), ecdsa.P256(), ecdsa.P384(), ecdsa.P521()}[b[0]], nil); s, _ := ecdsa.SignASN1(nil, k, b); fmt.Println(ecdsa.VerifyASN1(k.PublicKey(), b, s))`},
	{"ed25519", "curves/ed25519", `p, k, _ := ed25519.GenerateKey(nil); fmt.Println(ed25519.Verify(p, b, ed25519.Sign(k, b)))`},
	{"nist-P256", "curves/nist field/p256scalar", `p := nist.NewP256Point(); s := new(p256scalar.Element); s.SetBytes(b); p.ScalarBaseMult(s); p.ScalarMult(s, p); fmt.Println(p.Bytes())`},
	{"edwards25519", "curves/edwards25519", `s, _ := edwards25519.NewScalar().SetUniformBytes(b); p := new(edwards25519.Point).ScalarBaseMult(s); fmt.Println(p.ScalarMult(s, p).Bytes())`},
	{"field-p256", "field/p256", `x, _ := new(p256.Element).SetBytes(b); fmt.Println(x.Multiply(x, x).Invert(x).Bytes())`},
	{"rsa", "rsa", `k, _ := rsa.GenerateKey(nil, 2048); s, _ := rsa.SignPSS(nil, k, 5, b, nil); fmt.Println(rsa.VerifyPSS(k.PublicKey(), 5, b, s, nil))`},
	{"keys", "keys", `k, _ := keys.ParsePrivateKey(b); s, _ := keys.Signer(k); fmt.Println(s.Sign(nil, b, nil))`},
	{"TLS-Go", "crypto/tls", `c, _ := tls.LoadX509KeyPair("", ""); tls.Server(nil, &tls.Config{Certificates: []tls.Certificate{c}}).Handshake()`},
	{"TLS-keys", "crypto/tls keys", `c, _ := keys.LoadX509KeyPair("", ""); tls.Server(nil, &tls.Config{Certificates: []tls.Certificate{c}}).Handshake()`},
}

// strippedSize builds a program that prints its argument and then runs code.
func strippedSize(b *testing.B, imports, code string) int64 {
	source := "package main\nimport \"fmt\"\nimport \"os\"\n"
	for path := range strings.FieldsSeq(imports) {
		if !strings.HasPrefix(path, "crypto/") {
			path = module + "/" + path
		}
		source += fmt.Sprintf("import %q\n", path)
	}
	dir := b.TempDir()
	shell{t: b, dir: dir}.write("main.go", source+"func main() { b := []byte(os.Args[1]); fmt.Println(b); "+code+" }\n")
	binary := filepath.Join(dir, "main")
	shell{b, ".", []string{"CGO_ENABLED=0"}}.run("go", "build", "-ldflags=-s -w", "-o", binary, binary+".go")
	info, err := os.Stat(binary)
	if err != nil {
		b.Fatal(err)
	}
	return info.Size()
}

// BenchmarkSize reports what each use adds to a stripped binary.
func BenchmarkSize(b *testing.B) {
	base := strippedSize(b, "", "")
	b.Logf("the program alone has %d KiB", base/1024)
	for _, use := range uses {
		b.Run(use.name, func(b *testing.B) {
			var added int64
			for b.Loop() {
				added = strippedSize(b, use.imports, use.code) - base
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(added)/1024, "KiB")
		})
	}
}
