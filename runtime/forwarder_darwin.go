package runtime

// There is no forwarder, since a socket's end cannot be opened again. The keeper passes on what children write.

func (*pipeDiversion) startForwarder() bool { return false }

func stopForwarder() *pipeDiversion { return nil }
