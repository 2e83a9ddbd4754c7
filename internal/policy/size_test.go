package policy

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A use is code that runs on the bytes b. The linker drops what a program does not
// reach, so an import alone would measure little.
type use struct{ name, imports, code string }

// typicalUses are for the packages of which a program needs only a part, or whose
// functions need type arguments.
var typicalUses = []use{
	{"AES-GCM", "aesct", `fmt.Println(aesct.NewGCM(b))`},
	{"hmac", "hash/hmac hash/sha256", `h := hmac.New(sha256.New, b); h.Write(b); fmt.Println(h.Sum(nil))`},
	{"hkdf", "hash/hkdf hash/sha256", `fmt.Println(hkdf.Key(sha256.New, b, b, "", 32))`},
	{"pbkdf2", "hash/pbkdf2 hash/sha256", `fmt.Println(pbkdf2.Key(sha256.New, "", b, 1000, 32))`},
	{"X25519", "curves/ecdh", `k, _ := ecdh.X25519().GenerateKey(nil); fmt.Println(k.ECDH(k.PublicKey()))`},
	{"curve25519", "curves/curve25519", `fmt.Println(curve25519.X25519(b, b))`},
	{"ECDH-P256", "curves/ecdh", `k, _ := ecdh.P256().GenerateKey(nil); fmt.Println(k.ECDH(k.PublicKey()))`},
	{"ECDSA-P256", "curves/ecdsa", `k, _ := ecdsa.GenerateKey(ecdsa.P256(), nil); s, _ := ecdsa.SignASN1(nil, k, b); fmt.Println(ecdsa.VerifyASN1(k.PublicKey(), b, s))`},
	{"ECDSA-all", "curves/ecdsa", `k, _ := ecdsa.GenerateKey([]*ecdsa.Curve{ecdsa.P224(), ecdsa.P256(), ecdsa.P384(), ecdsa.P521()}[b[0]], nil); s, _ := ecdsa.SignASN1(nil, k, b); fmt.Println(ecdsa.VerifyASN1(k.PublicKey(), b, s))`},
	{"ed25519", "curves/ed25519", `p, k, _ := ed25519.GenerateKey(nil); fmt.Println(ed25519.Verify(p, b, ed25519.Sign(k, b)))`},
	{"ML-KEM-768", "lattice/mlkem", `k, _ := mlkem.GenerateKey768(); _, c := k.EncapsulationKey().Encapsulate(); fmt.Println(k.Decapsulate(c))`},
	{"ML-DSA-44", "lattice/mldsa", `k, _ := mldsa.GenerateKey(mldsa.MLDSA44()); s, _ := k.Sign(nil, b, nil); fmt.Println(mldsa.Verify(k.PublicKey(), b, s, nil))`},
	{"nist-P256", "curves/nist field/p256scalar", `p := nist.NewP256Point(); s := new(p256scalar.Element); s.SetBytes(b); p.ScalarBaseMult(s); p.ScalarMult(s, p); fmt.Println(p.Bytes())`},
	{"edwards25519", "curves/edwards25519", `s, _ := edwards25519.NewScalar().SetUniformBytes(b); p := new(edwards25519.Point).ScalarBaseMult(s); fmt.Println(p.ScalarMult(s, p).Bytes())`},
	{"field-p256", "field/p256", `x, _ := new(p256.Element).SetBytes(b); fmt.Println(x.Multiply(x, x).Invert(x).Bytes())`},
	{"rsa", "rsa", `k, _ := rsa.GenerateKey(nil, 2048); s, _ := rsa.SignPSS(nil, k, 5, b, nil); fmt.Println(rsa.VerifyPSS(k.PublicKey(), 5, b, s, nil))`},
	{"keys", "keys", `k, _ := keys.ParsePrivateKey(b); s, _ := keys.Signer(k); fmt.Println(s.Sign(nil, b, nil))`},
	{"TLS-Go", "crypto/tls", `c, _ := tls.LoadX509KeyPair("", ""); tls.Server(nil, &tls.Config{Certificates: []tls.Certificate{c}}).Handshake()`},
	{"TLS-keys", "crypto/tls keys", `c, _ := keys.LoadX509KeyPair("", ""); tls.Server(nil, &tls.Config{Certificates: []tls.Certificate{c}}).Handshake()`},
}

var plainFunction = regexp.MustCompile(`^(\S+): func (\(\*?\w+\) )?(\w+)\(`)

// wholePackages has a use of every function and method in api.txt, for each
// primitive. It leaves out what needs type arguments.
func wholePackages(b *testing.B) (uses []use) {
	code := map[string]string{}
	for _, line := range recordedAPI(b) {
		m := plainFunction.FindStringSubmatch(line)
		if m == nil || m[1] == "." {
			continue
		}
		if _, layer := place(m[1]); layer == primitives || layer == schemes {
			owner := path.Base(m[1])
			if receiver := strings.Trim(m[2], "(*) "); strings.Contains(m[2], "*") {
				owner = "(*" + owner + "." + receiver + ")"
			} else if receiver != "" {
				owner += "." + receiver
			}
			code[m[1]] += owner + "." + m[3] + ","
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(code)) {
		uses = append(uses, use{path.Base(folder) + "-all", folder, "fmt.Println(" + code[folder] + ")"})
	}
	return uses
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
	for _, use := range append(wholePackages(b), typicalUses...) {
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
