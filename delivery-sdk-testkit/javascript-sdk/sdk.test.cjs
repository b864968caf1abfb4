// Points the vendor's JavaScript SDK at the standalone jar, which serves the fictional "cafe" content.
const assert = require('node:assert/strict');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const path = require('node:path');
const { createInterface } = require('node:readline');
const { after, before, test } = require('node:test');
const { HttpService } = require('@kontent-ai/core-sdk');
const { createDeliveryClient, DeliveryError } = require('@kontent-ai/delivery-sdk');

let server, config, client;

before(async () => {
  const java = process.env.JAVA_HOME ? path.join(process.env.JAVA_HOME, 'bin', 'java') : 'java';
  const content = path.join(__dirname, '../src/test/resources/cafe');
  const options = ['--port=0', '--page-size=3', '--preview-key=pre.view.key', '--fallback=es-MX=es-ES'];
  server = spawn(java, ['-jar', process.env.TESTKIT_JAR, content, ...options], { timeout: 120_000 });
  server.stderr.pipe(process.stderr);
  process.on('exit', () => server.kill());
  const lines = createInterface(server.stdout);
  const [line] = await Promise.race([once(lines, 'line'), once(lines, 'close')]);
  assert.ok(line, 'The local Delivery API did not start');
  const url = new URL(line.split(' ').pop());
  config = {
    environmentId: url.pathname.slice(1),
    proxy: { baseUrl: url.origin, basePreviewUrl: `${url.origin}/preview` },
    httpService: new HttpService({ logErrorsToConsole: false }),
    retryStrategy: { maxAttempts: 0 },
  };
  client = createDeliveryClient(config);
});

after(() => server.kill());

const data = async (query) => (await query.toPromise()).data;
const codenames = (entries) => entries.map((entry) => entry.system.codename);

test('an item has its elements, linked items, components, links and images', async () => {
  const { item } = await data(client.item('on_roasts'));
  const { title, price, post_date, topics, author, body, photo } = item.elements;
  assert.equal(item.system.workflowStep, 'published');
  assert.deepEqual([title.value, price.value, post_date.value], ['On roasts', 9.5, '2026-05-01T10:30:00Z']);
  assert.deepEqual(topics.value.map((term) => term.codename), ['roasts', 'beans']);
  assert.equal(author.linkedItems[0].elements.bio.value, 'A fictional author.');
  assert.equal(body.linkedItems[0].elements.text.value, 'Roast it light.');
  assert.deepEqual(body.links.map((link) => link.urlSlug), ['brewing']);
  assert.equal(body.images[0].url, photo.value[0].url);
  assert.ok(photo.value[0].url.startsWith(config.proxy.baseUrl));
  assert.equal((await fetch(photo.value[0].url)).headers.get('content-type'), 'image/png');
});

for (const [method, args, expected] of [
  ['type', ['author'], 'ada'],
  ['types', [['author', 'nope']], 'ada'],
  ['collection', ['default'], 'ada brewing on_roasts origins'],
  ['equalsFilter', ['elements.title', 'On roasts'], 'on_roasts'],
  ['equalsFilter', ['elements.title', encodeURIComponent('R&D + C# 100%')], 'brewing'],
  ['notEqualsFilter', ['elements.title', '100%'], 'brewing on_roasts origins'],
  ['lessThanFilter', ['elements.price', '20'], 'on_roasts'],
  ['lessThanOrEqualFilter', ['elements.price', '20'], 'brewing on_roasts'],
  ['greaterThanFilter', ['elements.post_date', '2026-04-15'], 'on_roasts'],
  ['greaterThanOrEqualFilter', ['elements.price', '10'], 'brewing'],
  ['rangeFilter', ['elements.price', 5, 9.5], 'on_roasts'],
  ['inFilter', ['system.codename', ['origins', 'ada']], 'ada origins'],
  ['notInFilter', ['system.codename', ['origins', 'ada']], 'brewing on_roasts'],
  ['containsFilter', ['elements.author', ['ada']], 'on_roasts'],
  ['anyFilter', ['elements.topics', ['beans', 'nope']], 'brewing on_roasts'],
  ['allFilter', ['elements.topics', ['beans', 'roasts']], 'on_roasts'],
  ['emptyFilter', ['elements.price'], 'origins'],
  ['notEmptyFilter', ['elements.topics'], 'brewing on_roasts'],
  ['orderByDescending', ['elements.price'], 'brewing on_roasts ada origins'],
  ['orderByAscending', ['system.last_modified'], 'on_roasts brewing origins ada'],
]) {
  test(`${method}(${args.join(', ')})`, async () => {
    assert.equal(codenames((await data(client.items()[method](...args))).items).join(' '), expected);
  });
}

test('depth decides how far links resolve', async () => {
  const related = (item) => item.elements.related.linkedItems[0];
  const at = async (depth) => (await data(client.item('brewing').depthParameter(depth))).item;
  assert.equal(related(await at(0)), undefined);
  assert.equal(related(await at(1)).system.codename, 'origins');
  assert.equal(related(related(await at(1))), undefined);
  assert.equal(related(related(related(await at(3)))).system.codename, 'brewing');
});

test('projection keeps or drops elements', async () => {
  const keys = async (query) => Object.keys((await data(query)).item.elements);
  assert.deepEqual(await keys(client.item('brewing').elementsParameter(['title', 'price'])), ['title', 'price']);
  assert.deepEqual(await keys(client.item('ada').excludeElementsParameter(['bio'])), []);
});

test('offset paging follows next_page to the end', async () => {
  const query = client.items().types(['article', 'author']).limitParameter(2).includeTotalCountParameter();
  const all = await query.toAllPromise();
  assert.deepEqual(codenames(all.data.items), ['ada', 'brewing', 'on_roasts', 'origins']);
  assert.deepEqual(all.responses.map((page) => page.data.pagination.skip), [0, 2]);
  assert.equal(all.responses[0].data.pagination.totalCount, 4);
});

test('the feed follows tokens to the end', async () => {
  const all = await client.itemsFeed().orderByDescending('system.codename').toAllPromise();
  assert.deepEqual(codenames(all.data.items), ['origins', 'on_roasts', 'brewing', 'ada']);
  assert.equal(all.responses.length, 2);
});

test('used-in names the items that refer to an item or an asset', async () => {
  assert.deepEqual(codenames((await data(client.itemUsedIn('origins'))).items), ['brewing']);
  assert.deepEqual(codenames((await data(client.assetUsedIn('cup__1__png'))).items), ['on_roasts']);
});

test('types and their elements', async () => {
  assert.deepEqual(codenames((await client.types().limitParameter(2).toAllPromise()).data.items), ['article', 'author', 'quote']);
  const { type } = await data(client.type('author'));
  assert.deepEqual(type.elements.map((element) => [element.codename, element.type]), [['bio', 'text']]);
  assert.equal((await data(client.element('article', 'topics'))).taxonomyGroup, 'topics');
});

test('taxonomies', async () => {
  assert.deepEqual(codenames((await data(client.taxonomies())).items), ['topics']);
  assert.equal((await data(client.taxonomy('topics'))).taxonomy.terms[0].terms[0].codename, 'roasts');
});

test('languages and fallbacks', async () => {
  assert.deepEqual(codenames((await data(client.languages())).items), ['en-US', 'es-ES', 'es-MX']);
  const { items } = await data(client.items().type('article').languageParameter('es-MX').depthParameter(0));
  assert.deepEqual(items.map((item) => item.system.language), ['en-US', 'es-ES', 'en-US']);
});

const preview = (previewApiKey) =>
  createDeliveryClient({ ...config, previewApiKey, defaultQueryConfig: { usePreviewMode: true } });

test('preview takes its key', async () => {
  assert.equal((await data(preview('pre.view.key').items())).items.length, 4);
});

for (const [what, query, code] of [
  ['a missing item', () => client.item('nope'), 100],
  ['a missing type', () => client.type('nope'), 101],
  ['a missing element', () => client.element('article', 'nope'), 102],
  ['a missing taxonomy', () => client.taxonomy('nope'), 104],
  ['a wrong key', () => preview('wr.on.g').items(), 3],
  ['a bad filter', () => client.items().equalsFilter('system.typo', 'a'), 9999],
]) {
  test(`${what} is a DeliveryError`, () =>
    assert.rejects(query().toPromise(), (error) => {
      assert.ok(error instanceof DeliveryError);
      assert.equal(error.errorCode, code);
      assert.ok(error.message && error.requestId);
      return true;
    }));
}
