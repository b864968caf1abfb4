package dev.deliverysdk.redis;

/**
 * All that runs in Redis. There are two kinds of key.
 *
 * <p>The <em>journal</em> is one sorted set of tags, each scored with the position of its last
 * invalidation. Positions only grow, and follow the server's clock, so they still do after the
 * journal was lost. It is a single key so that Redis evicts all of it or none. The prefixes of tags
 * are those of {@code SharedStore.KEPT} and {@code SharedStore.WITHDRAWN}.
 *
 * <p>A <em>reply</em> is a hash of a value, its tags, and the position at which it was found
 * missing. It is served only while none of its tags has a later position.
 */
final class Scripts {
  /**
   * Takes the last position seen and the tags to invalidate. Gives the new position, then the tags
   * that others have invalidated since.
   */
  static final String SYNC =
      """
      local journal, seen = KEYS[1], tonumber(ARGV[1])
      local DAY, MAX_TAGS = 86400000, 50000
      local last = tonumber(redis.call('ZRANGE', journal, -1, -1, 'WITHSCORES')[2] or 0)

      -- A server that restarted or took over may have replies, and lack their invalidations.
      local info = redis.pcall('INFO', 'server')
      local server = 'server:' .. (type(info) == 'string' and info:match('run_id:(%w+)') or '')
      local lost = last < seen or not redis.call('ZSCORE', journal, server)
      local news = seen == 0 and (lost and {} or {'all'})
        or redis.call('ZRANGEBYSCORE', journal, '(' .. ARGV[1], '+inf')
      -- A new instance must know if the API is still applying a change to a type or a language.
      local schema = tonumber(redis.call('ZSCORE', journal, 'items') or 0)
      if seen == 0 and schema > (redis.call('TIME')[1] - 6 * 3600) * 1000000 then
        table.insert(news, 'items')
      end
      -- A tag that was invalidated again without its mark came from an older version.
      for i, tag in ipairs(news) do
        local kept = tag:match('^kept:(.*)')
        if kept and redis.call('ZSCORE', journal, kept) ~= redis.call('ZSCORE', journal, tag) then
          news[i] = 'withdrawn:' .. kept
        end
      end
      if lost then table.insert(news, 'all'); table.insert(news, 'kept:all') end

      if lost or #ARGV > 1 then
        -- After one write that needs no memory, a full server lets a script go on writing.
        redis.call('PEXPIRE', journal, DAY)
        local time = redis.call('TIME')
        last = math.max(last + 1, seen + 1, time[1] * 1000000 + time[2])
        local position = string.format('%.0f', last)
        redis.call('ZADD', journal, position, server)
        for i = 2, #ARGV do redis.call('ZADD', journal, position, ARGV[i]) end
        if lost then redis.call('ZADD', journal, position, 'all', position, 'kept:all') end

        -- Whatever is as old as a forgotten invalidation counts as invalidated.
        local forgotten = redis.call('ZRANGE', journal, -MAX_TAGS - 1, -MAX_TAGS - 1, 'WITHSCORES')[2]
        if forgotten then
          redis.call('ZREMRANGEBYSCORE', journal, '-inf', forgotten)
          redis.call('ZADD', journal, 'NX', forgotten, 'all', forgotten, 'withdrawn:all')
        end
      end
      if redis.call('PTTL', journal) < DAY / 2 then redis.call('PEXPIRE', journal, DAY) end
      table.insert(news, 1, string.format('%.0f', last))
      return news
      """;

  /** Gives the journal's position and, if the reply may be served, its value and milliseconds. */
  static final String LOOK_UP =
      """
      local journal, reply = KEYS[1], KEYS[2]
      local last = redis.call('ZRANGE', journal, -1, -1, 'WITHSCORES')[2] or '0'
      local position = tonumber(redis.call('HGET', reply, 'position') or 0)
      if position == 0 or position > tonumber(last) then return {last} end
      for tag in ('all\\n' .. redis.call('HGET', reply, 'tags')):gmatch('[^\\n]+') do
        if tonumber(redis.call('ZSCORE', journal, tag) or 0) > position then return {last} end
      end
      return {last, redis.call('HGET', reply, 'value'), redis.call('PTTL', reply)}
      """;

  /** Takes the position of the look-up, the tags, the value and its milliseconds. */
  static final String FILL =
      """
      local reply = KEYS[1]
      if tonumber(redis.call('HGET', reply, 'position') or 0) <= tonumber(ARGV[1]) then
        redis.call('HSET', reply, 'position', ARGV[1], 'tags', ARGV[2], 'value', ARGV[3])
        redis.call('PEXPIRE', reply, ARGV[4])
      end
      return {}
      """;

  private Scripts() {}
}
