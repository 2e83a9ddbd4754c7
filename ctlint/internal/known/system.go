package known

import "github.com/ctcrypto/ctcrypto/ctlint/internal/model"

// The exceptions among the outlets (packages.go).

// Files. The kernel copies their contents without looking at them.
func init() {
	def("os.", "WriteFile", varies(0, 2), safe(1))
	def(on("*os.Root"), "WriteFile", varies(1, 3), safe(0, 2))
	def(on("*os.File"), "Write WriteString", safe(0, 1))
	def(on("*os.File"), "WriteAt", safe(0, 1), varies(2))
	def(on("*os.File"), "Read", safe(0), creates(pointee(1), model.Entropy))
	def(on("*os.File"), "ReadAt", safe(0), creates(pointee(1), model.Entropy), varies(2))
	def(on("net.Conn"), "Read", getsDeclared(pointee(1), 0), creates(pointee(1), model.Entropy))
	def(on("net.Conn"), "Write", safe(0), varies(1))
	def(on("net.Conn"), "Close LocalAddr RemoteAddr", safe(0))
	def(on("net.Conn"), "SetDeadline SetReadDeadline SetWriteDeadline", safe(0), varies(1))
	def(on("net.Listener"), "Accept Close Addr", safe(0))
	def("syscall.", "Mlock Munlock", safe(0))
}

const http = "net/http."

// HTTP servers. A handler or a TLS configuration may hold keys: the package only
// calls the one, and passes the other to crypto/tls.
func init() {
	accepts := func(listener int) effect { return calls(listener, "Accept") }
	def(http, "Handle ListenAndServe", escapes(0), serves(1))
	def(http, "HandleFunc", escapes(0), hook(2)(1), later)
	def(http, "ListenAndServeTLS", escapes(0, 1, 2), serves(3))
	def(http, "Serve", accepts(0), serves(1))
	def(http, "ServeTLS", accepts(0), serves(1), escapes(2, 3))
	def(http, "StripPrefix", escapes(0), serves(1))
	def(http, "TimeoutHandler", serves(0), escapes(1, 2))
	def(http, "MaxBytesHandler", serves(0), escapes(1))
	def(http, "AllowQuerySemicolons", serves(0))
	def(on("*"+http+"CrossOriginProtection"), "Handler SetDenyHandler", safe(0), serves(1))
	def(on("*"+http+"ServeMux"), "Handle", safe(0), escapes(1), serves(2))
	def(on("*"+http+"ServeMux"), "HandleFunc", safe(0), escapes(1), hook(2)(2), later)
	def(on(http+"Handler"), "ServeHTTP", safe(0), escapes(1, 2))
	def(on(http+"HandlerFunc"), "ServeHTTP", hands(0, "", 1, 2))
	def("net/http/httptest.", "NewServer NewTLSServer NewUnstartedServer", serves(0))
	def("net/http/httptest.", "NewTestServer", safe(0), serves(1)) // Go 1.27

	server := on("*" + http + "Server")
	runs := all(field(0, "Handler", serves), configures(0, "TLSConfig."),
		field(0, "BaseContext", hook(1)), field(0, "ConnContext", hook(2)), field(0, "ConnState", hook(2)))
	def(server, "ListenAndServe", runs)
	def(server, "ListenAndServeTLS", runs, escapes(1, 2))
	def(server, "Serve", runs, accepts(1))
	def(server, "ServeTLS", runs, accepts(1), escapes(2, 3))
	def(server, "Shutdown", safe(0, 1))
	def(server, "Close", safe(0))

	// A request keeps its context apart from its fields.
	def(on("*"+http+"Request"), "WithContext Clone", holds(1), moves(result(0), 0))
	def(on("*"+http+"Request"), "Context", releases)
}

// HTTP clients.
func init() {
	client := on("*" + http + "Client")
	sends := all(field(0, "Transport", func(t int) effect { return calls(t, "RoundTrip", outside) }), field(0, "CheckRedirect", hook(2)))
	def(client, "Do Get Head", sends, varies(1))
	def(client, "PostForm", sends, varies(1, 2))
	def(client, "Post", sends, varies(1, 2, 3))
	def(client, "CloseIdleConnections", safe(0))
	def(on(http+"RoundTripper"), "RoundTrip", safe(0), varies(1))
	def(on("*"+http+"Transport"), "RoundTrip", varies(1), configures(0, "TLSClientConfig."),
		field(0, "Proxy", hook(1)), field(0, "DialContext", hook(3)), field(0, "DialTLSContext", hook(3)))
	def(on("*"+http+"Transport"), "CloseIdleConnections", safe(0))
}

// Subtests.
func init() {
	def(on("*testing.T"), "Run", safe(0), escapes(1), hook(1)(2), later)
	def(on("*testing.B"), "Run", safe(0), escapes(1), hook(1)(2), later)
}
