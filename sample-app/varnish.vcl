# Varnish in front of the sample. It needs the xkey module, which Debian has in varnish-modules.
# Varnish's built-in rules pass on every request with a cookie, so editors still get their drafts.
vcl 4.1;

import xkey;

backend site {
  .host = "127.0.0.1";
  .port = "8080";
}

# Who may purge. If a proxy on this machine forwards visitors' requests, have it refuse PURGE.
acl purgers {
  "127.0.0.1";
}

sub vcl_recv {
  if (req.method == "PURGE") {
    if (client.ip !~ purgers) {
      return (synth(403));
    }
    return (synth(200, "Purged " + xkey.purge(req.http.xkey)));
  }
}

# Readers have no use for the tags.
sub vcl_deliver {
  unset resp.http.xkey;
}
