<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>{{ zine.url or "urn:turnpost:" ~ zine.key_fingerprint }}</id>
<title type="text">{{ zine.title }}</title>
<updated>{{ ([entries[0].at] + entries|map(attribute="changed")|select|list)|max|iso if entries else "1970-01-01T00:00:00Z" }}</updated>
<author><name>{{ zine.title }}</name></author>
<link rel="self" href="{{ zine.url }}feed.xml"/>
<link rel="alternate" href="{{ zine.url }}index.html"/>
{% for entry in entries %}
<entry>
<id>urn:turnpost:{{ entry.id|urlencode }}</id>
<title type="text">{{ entry.title }}</title>
<published>{{ entry.at|iso }}</published>
<updated>{{ (entry.changed or entry.at)|iso }}</updated>
<link rel="alternate" href="{{ zine.url }}{{ entry.game ~ "/" if entry.game }}{{ entry.page }}.html"/>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><pre>{{ entry.text }}</pre></div></content>
</entry>
{% endfor %}
</feed>
