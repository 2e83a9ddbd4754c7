package known

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/model"
)

// Credentials other than MACs and password hashes.
func init() {
	def(on("*net/http.Request"), "BasicAuth", creates(result(1), model.Credential), escapes(0))
	def("crypto/rand.", "Text", creates(result(0), model.Entropy), creates(result(0), model.Credential))
}

var (
	getters    = set("os.Getenv os.LookupEnv syscall.Getenv")
	credential = entry(creates(result(0), model.Credential), escapes(0))
)

// FuncNaming returns the model that replaces that of Func in a call whose last
// argument is the given constant, or nil.
func FuncNaming(name, constant string) *model.Model {
	if getters[name] && namesCredential(constant) {
		return credential
	}
	return nil
}

var (
	credentialEndings = strings.Fields("TOKEN SECRET PASSWORD PASSWD PASSPHRASE APIKEY ACCESSKEY AUTHKEY SECRETKEY PRIVATEKEY")

	// As the last word, these say that the variable only tells about a credential.
	attributes = set(`FILE FILENAME PATH DIR URL URI ENDPOINT HOST ID NAME ARN HEADER PREFIX TYPE FORMAT MODE
		ALG ALGORITHM ISSUER AUDIENCE SIZE BITS LEN LENGTH TTL EXPIRY LIFETIME TIMEOUT ENABLED DISABLED REQUIRED
		BACKEND STORE PROVIDER SOURCE METHOD POLICY VERSION`)

	// As the first word, these make it a switch or a limit.
	settings = set("ENABLE DISABLE REQUIRE ALLOW USE SKIP MAX MIN")
)

var switchWords = set("on off true false yes no 0 1 enabled disabled none")

// IsSwitch reports whether a constant is a setting such as "off". What is compared
// with one is not being checked as a credential, whatever its name.
func IsSwitch(constant string) bool { return switchWords[strings.ToLower(constant)] }

// FuncWithSwitch returns the model that replaces that of Func in a call with two
// arguments of which one is such a constant, or nil.
func FuncWithSwitch(name string) *model.Model {
	if !comparers[name] {
		return nil
	}
	m := entry(getsDeclared(result(0), 0, 1))
	for _, l := range table[name].Leaks {
		l.Declared = true
		m.Leaks = append(m.Leaks, l)
	}
	return m
}

// namesCredential reports whether the name of an environment variable says that it holds a credential.
func namesCredential(name string) bool {
	words := strings.FieldsFunc(strings.ToUpper(name), func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) == 0 || settings[words[0]] || attributes[words[len(words)-1]] || slices.Contains(words, "PUBLIC") || slices.Contains(words, "PUB") {
		return false
	}
	return len(words) > 1 && words[len(words)-1] == "PASS" || slices.ContainsFunc(words, func(word string) bool {
		word = strings.TrimSuffix(word, "S")
		return word == "KEY" || slices.ContainsFunc(credentialEndings, func(end string) bool { return strings.HasSuffix(word, end) })
	})
}
