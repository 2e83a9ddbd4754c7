package keys

import (
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"golang.org/x/crypto/ssh"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

var suggestion = regexp.MustCompile(`\b(?:(?:openssl|ssh-keygen|keytool|puttygen) [-a-zO]|base64 -)[^(;,]*[^(;, ]`)

// An adviceCase is a file that is refused with a command.
type adviceCase struct {
	name string // which the error says
	make string // commands that write OLD, from "key" (P-256), "cert" and "ssh"

	wantsPublic bool
	options     string // what the user would type at the command's prompts
	newKey      bool   // The command makes another key.
}

const (
	passIn    = " -passin pass:" + toolPassphrase
	passOut   = " -passout pass:" + toolPassphrase
	topk8     = "openssl pkcs8 -topk8 -provider default -provider legacy -in key -out OLD" + passOut
	export    = "openssl pkcs12 -export -provider default -provider legacy -inkey key -in cert -out OLD" + passOut
	keystores = " -noprompt -srcstorepass " + toolPassphrase + " -deststorepass " + toolPassphrase
	putty     = " --old-passphrase passphrase"
)

var adviceCases = []adviceCase{
	{name: "scrypt", make: topk8 + " -scrypt", options: passIn + passOut},
	{name: "scrypt", make: topk8 + " -scrypt -outform DER", options: passIn + passOut},
	{name: "RC2", make: topk8 + " -v2 rc2", options: passIn + passOut},
	{name: "RC2", make: topk8 + " -v1 PBE-SHA1-RC2-40", options: passIn + passOut},
	{name: "RC4", make: topk8 + " -v1 PBE-SHA1-RC4-128", options: passIn + passOut},
	{name: "CAMELLIA", make: "openssl ec -in key -camellia128 -out OLD" + passOut, options: passIn + passOut},
	{name: "RC2", make: export + " -keypbe PBE-SHA1-RC2-128 -certpbe PBE-SHA1-RC2-40", options: passIn + passOut},
	{name: "PKCS #12", make: export, wantsPublic: true, options: passIn},
	{name: "PKCS #12", make: export + " -certpbe PBE-SHA1-RC2-40", wantsPublic: true, options: passIn},
	{name: "Java keystore", options: keystores,
		make: strings.Replace(export, "OLD", "p12", 1) + "; keytool -importkeystore -srckeystore p12 -destkeystore OLD -deststoretype JKS" + keystores},
	{name: "PuTTY", make: "puttygen ssh -o OLD"},
	{name: "ssh.com", make: "puttygen ssh -O private-sshcom -o OLD"},
	{name: "ssh.com", make: "puttygen ssh -O private-sshcom -P --new-passphrase passphrase -o OLD", options: putty},

	{name: "private key", make: "openssl pkey -in key -outform DER -out OLD", wantsPublic: true},
	{name: "encrypted", make: topk8 + " -outform DER", wantsPublic: true, options: passIn},
	{name: "encrypted", make: topk8 + " -outform DER -v2 des", wantsPublic: true, options: passIn},
	{name: "request", make: "openssl req -new -subj /CN=a -key key -out OLD", wantsPublic: true},
	{name: "request", make: "openssl req -new -subj /CN=a -key key -newhdr -out OLD", wantsPublic: true},
	{name: "request", make: "openssl req -new -subj /CN=a -key key -outform DER -out OLD", wantsPublic: true},
	{name: "trust settings", make: "openssl x509 -in cert -addtrust serverAuth -out OLD", wantsPublic: true},
	{name: "PKCS #7", make: "openssl crl2pkcs7 -nocrl -certfile cert -out OLD", wantsPublic: true},
	{name: "PKCS #7", make: "openssl crl2pkcs7 -nocrl -certfile cert -outform DER -out OLD", wantsPublic: true},
	{name: "without the tag", make: "openssl4 genpkey -algorithm ML-DSA-44 -out key; openssl4 pkey -in key -out OLD -provparam ml-dsa.output_formats=bare-seed"},

	{name: "no seed", make: "openssl4 genpkey -algorithm ML-KEM-512 -out OLD -provparam ml-kem.output_formats=priv-only", newKey: true},
	{name: "DSA", make: "openssl dsaparam -genkey -noout -out dsa 1024; openssl dsa -in dsa -out OLD", newKey: true},
	{name: "Ed448", make: "openssl genpkey -algorithm Ed448 -out OLD", newKey: true},
	{name: "two primes", make: "openssl genrsa -primes 3 -out OLD 1024", newKey: true},
	{name: "DSA", make: "puttygen -q -t dsa -b 1024 --new-passphrase empty -O private-openssh-new -o OLD", options: ` -N ""`, newKey: true},
}

// follow makes the file, and runs the command in its error. It returns the command.
func (c adviceCase) follow(w workshop) string {
	name := "P-256"
	if strings.Contains(c.make, "sshcom") {
		name = "RSA" // ssh.com has no curves.
	}
	k := sample(w, name)
	w.save("key", w.must(MarshalPKCS8PrivateKeyPEM(k.priv)))
	template := &x509.Certificate{Subject: pkix.Name{CommonName: "a"}}
	w.save("cert", []byte(blockText("CERTIFICATE", must(x509.CreateCertificate(rand.Reader, template, template, k.std.Public(), k.std)))))
	w.save("ssh", pem.EncodeToMemory(must(ssh.MarshalPrivateKey(k.std, ""))))
	w.save("passphrase", []byte(toolPassphrase))
	w.save("empty", nil)
	for command := range strings.SplitSeq(c.make, "; ") {
		w.run(command)
	}
	open := func(name string, wantsPublic bool) (PublicKey, error) {
		if wantsPublic {
			return ParsePublicKey(w.load(name))
		}
		key, err := ParsePrivateKeyWithPassphrase(w.load(name), []byte(toolPassphrase))
		if err != nil {
			return nil, err
		}
		return key.Public().(PublicKey), nil
	}
	_, err := open("OLD", c.wantsPublic)
	errorSays(w, err, c.name)
	command := w.commandIn(err)
	typed := command + c.options
	if strings.HasPrefix(c.make, "openssl4") {
		typed = strings.Replace(typed, "openssl", "openssl4", 1)
	}
	if c.newKey && strings.HasPrefix(typed, "ssh-keygen") && !strings.Contains(typed, " -f ") {
		typed += " -f NEW"
	}
	w.run(typed)
	want, _ := open("key", false)
	if got, err := open("NEW", c.wantsPublic); err != nil || want.Equal(got) == c.newKey {
		w.Errorf("after %s: the wrong key, or %v", typed, err)
	}
	if _, err := ParsePrivateKey(w.load("NEW")); err == nil && c.options != "" && !c.newKey {
		w.Errorf("%s leaves the key unencrypted", command)
	}
	return command
}

func followChainAdvice(w workshop) string {
	w.save("key", w.must(MarshalPKCS8PrivateKeyPEM(sample(w, "P-256").priv)))
	w.run("openssl x509 -new -subj /CN=a -key key -out cert")
	w.run(export + " -certpbe PBE-SHA1-RC2-40")
	_, err := X509KeyPairWithPassphrase(nil, w.load("OLD"), []byte(toolPassphrase))
	errorSays(w, err, "RC2")
	command := w.commandIn(err)
	w.run(command + passIn)
	if _, err := X509KeyPairWithPassphrase(w.load("NEW"), w.load("OLD"), []byte(toolPassphrase)); err != nil {
		w.Errorf("after %s: %v", command, err)
	}
	return command
}

func (w workshop) commandIn(err error) string {
	w.Helper()
	command := suggestion.FindString(fmt.Sprint(err))
	if command == "" {
		w.Fatalf("no command in the error %v", err)
	}
	return command
}

// suggestedCommands returns those in the strings of this package and the ones below it.
func suggestedCommands(t *testing.T) (commands []string) {
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		for node := range ast.Preorder(must(parser.ParseFile(token.NewFileSet(), path, nil, 0))) {
			if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
				commands = append(commands, suggestion.FindAllString(must(strconv.Unquote(literal.Value)), -1)...)
			}
		}
		return nil
	})
	if err != nil || len(commands) == 0 {
		t.Fatalf("found %d commands, %v", len(commands), err)
	}
	return commands
}

func TestEverySuggestedCommandWorks(t *testing.T) {
	if testing.Short() {
		t.Skip("runs outside programs")
	}
	for _, program := range []string{"openssl", "openssl4", "ssh-keygen", "keytool", "puttygen"} {
		testutil.Program(t, program)
	}
	var (
		mu  sync.Mutex
		ran []string
	)
	t.Run("found", func(t *testing.T) {
		add := func(name string, follow func(workshop) string) {
			inWorkshop(t, name, func(w workshop) {
				command := follow(w)
				mu.Lock()
				defer mu.Unlock()
				ran = append(ran, command)
			})
		}
		for _, c := range adviceCases {
			add(c.name, c.follow)
		}
		add("a chain under RC2", followChainAdvice)
	})
	verb := regexp.MustCompile(`%\S+`)
	for _, command := range suggestedCommands(t) {
		pattern := regexp.MustCompile("^" + verb.ReplaceAllLiteralString(regexp.QuoteMeta(command), `\S+`) + "$")
		if !slices.ContainsFunc(ran, pattern.MatchString) {
			t.Errorf("no case ran %q", command)
		}
	}
}

func TestAdviceForBareBase64NamesTheDecodedFile(t *testing.T) {
	_, err := ParsePublicKey([]byte(inBase64(blockBody(newKeyTexts(t, 1).private))))
	errorSays(t, err, "OLD is the file with its base64 decoded")
}
